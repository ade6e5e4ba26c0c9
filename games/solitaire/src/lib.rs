//! Klondike, written against the public library of tilewright.
//!
//! This crate is a part of the `tilewright` command. Its items are no promise.

mod card;
mod cascade;
mod cursor;
mod deck;
mod game;
mod hand;
mod keys;
mod layout;
mod menu;
mod motion;
mod round;
mod screen;
mod solver;
mod table;

pub use card::{Card, Suit};
pub use game::Solitaire;
pub use table::{Move, Place, Rule, Table};
