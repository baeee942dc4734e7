mod binding;
mod boot;
mod budgets;
mod callers;
mod compile;
mod input;
mod sign_in;
