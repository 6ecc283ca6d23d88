//! Every test that needs no display, in one binary so that it is linked once.

#[path = "../support/mod.rs"]
mod support;

mod api;
mod app;
mod bot;
mod classic;
mod combining;
mod commands;
mod cycle;
mod determinism;
mod docs;
mod driver;
mod engine_properties;
mod errors;
mod examples;
mod fuzz;
mod genres;
mod going_back;
mod handling;
mod keeping;
mod keys;
mod library;
mod looks;
mod master;
mod menu;
mod modern;
mod old_data;
mod ordinary_lua;
mod outputs;
mod own_ranking;
mod pictures;
mod practice;
mod progress;
mod puzzles;
mod ranking;
mod reference;
mod reload;
mod repeatable;
mod replays;
mod retro;
mod right_results;
mod sandbox;
mod starting;
mod storage;
