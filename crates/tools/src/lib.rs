//! tilewright's own graphical tools, written against the public library alone.
//!
//! This crate is a part of the `tilewright` command. Its items are no promise.

mod editor;
mod flaws;
mod go_viewer;
mod theme;
mod trace;
mod viewer;

pub use editor::Editor;
pub use flaws::flaws_picture;
pub use go_viewer::GoViewer;
pub use trace::trace_gif;
pub use viewer::Viewer;
