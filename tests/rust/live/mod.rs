mod arguments;
mod boot;
mod components;
mod fixture;
mod headless;
mod in_page;
mod ledger;
mod loading;
