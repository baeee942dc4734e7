mod axum_extractors;
mod binding;
mod boot;
mod budgets;
mod callers;
mod input;
mod sign_in;
