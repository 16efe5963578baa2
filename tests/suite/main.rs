//! Tests that drive the real binary. They are one program, so that they link once.

mod harness;

mod assessment;
mod blocks;
mod commands;
mod course;
mod languages;
mod lessons;
mod pages;
mod print;
