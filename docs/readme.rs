//! Makes `cargo test` run the code in the README.
#![cfg_attr(doctest, doc = include_str!("../README.md"))]
