//! Every test that needs no display, in one binary so that it is linked once.

#[path = "../support/mod.rs"]
mod support;

mod api;
mod app;
mod bot;
mod classic;
mod commands;
mod determinism;
mod docs;
mod driver;
mod engine_properties;
mod errors;
mod examples;
mod fuzz;
mod handling;
mod library;
mod master;
mod menu;
mod modern;
mod pictures;
mod reference;
mod reload;
mod replays;
mod retro;
mod sandbox;
mod storage;
