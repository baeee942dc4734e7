mod calls;
mod head;
mod lists;
