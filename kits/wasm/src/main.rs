//! The notes page in Leptos. The server draws the layout and the other pages.

#[cfg(target_arch = "wasm32")]
#[expect(unreachable_pub, reason = "`#[component]` makes its items public")]
mod page;

fn main() {
    #[cfg(target_arch = "wasm32")]
    page::mount();
}
