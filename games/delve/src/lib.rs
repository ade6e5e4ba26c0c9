//! Delve, a small roguelike, written against the public library of tilewright.
//!
//! The Rat King has taken the Mayor's hat down the well. [`rules`] is the game apart from its
//! look, and [`Delve`] plays it on a screen.
//!
//! This crate is a part of the `tilewright` command. Its items are no promise.

mod controls;
mod game;
pub mod rules;
mod view;

pub use game::Delve;

fn folder() -> tilewright::Folder {
    tilewright::assets!("assets", embedded)
}
