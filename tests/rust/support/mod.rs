//! What the subjects share. Tool names and scopes are global to this binary.

pub(crate) mod blog;
pub(crate) mod databases;
pub(crate) mod logs;
pub(crate) mod sign_in;

suprnova_agents::tool_scopes! {
    pub(crate) mod scope {
        POSTS_READ = "posts:read" => "Read your posts";
        POSTS_WRITE = "posts:write" => "Create and edit your posts";
        POSTS_DELETE = "posts:delete" => "Delete your posts";
    }
}
