//! Tests of the public API.

mod budgets;
mod huge;
mod oracle;
mod published;
mod support;
mod text;
