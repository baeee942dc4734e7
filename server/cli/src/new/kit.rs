//! The front ends that a project can start from.

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub(super) enum Kit {
    /// React, with Inertia and Vite
    React,
    /// Vue, with Inertia and Vite
    Vue,
    /// Svelte, with Inertia and Vite
    Svelte,
    /// Server-drawn pages with htmx, and no bundler
    Html,
    /// Leptos, compiled to WebAssembly
    Wasm,
    /// Live components, drawn on the server
    Live,
    /// Tools for agents, with pages only for signing in and consent
    Api,
}

impl Kit {
    /// Its folder in `kits/`, if it has a front end to build.
    pub(super) fn folder(self) -> Option<&'static str> {
        match self {
            Self::React => Some("react"),
            Self::Vue => Some("vue"),
            Self::Svelte => Some("svelte"),
            Self::Html => Some("html"),
            Self::Wasm => Some("wasm"),
            Self::Live | Self::Api => None,
        }
    }

    /// Its module in the backend's `src/kits/`.
    pub(super) fn module(self) -> &'static str {
        match self {
            Self::React | Self::Vue | Self::Svelte => "inertia",
            Self::Html => "html",
            Self::Wasm => "wasm",
            Self::Live => "live",
            Self::Api => "api",
        }
    }

    pub(super) fn uses_vite(self) -> bool {
        self.module() == "inertia"
    }
}
