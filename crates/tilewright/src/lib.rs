//! A pixel-exact 2D engine for games on a grid.
//!
//! Everything that is drawn becomes sprites in one [`SpriteList`], over one [`Atlas`], and the
//! same list gives the same pixels wherever it is drawn.
//!
//! | Feature | Adds |
//! |---|---|
//! | `gpu` | The GPU renderer |
//! | `app` (default) | Games: the loop, input, replays and hosts, and `gpu` |
//! | `go` (default) | Go records and boards, in scenes too |
//!
//! With none, it draws pictures on the CPU and builds neither wgpu nor winit.

#[cfg(feature = "app")]
pub use tilewright_app::{
    Actions, App, Backend, Button, Control, Driver, Event, Frame, Game, Host, Input, Options,
    PointerKind, Renderer, Replay, Report, Setup, Tick, ecs, expect_picture,
};
pub use tilewright_draw::{
    Animation, Art, Atlas, Camera, Cel, Cpu, Draw, Fill, Instructions, NinePiece, NineSlice,
    Pending, Sort, Sprite, SpriteList, TICKS_PER_SECOND, tick_time,
};
#[cfg(feature = "go")]
#[doc(inline)]
pub use tilewright_go as go;
#[cfg(all(feature = "gpu", not(target_family = "wasm")))]
pub use tilewright_gpu::{Gpu, GpuWork};
#[doc(inline)]
pub use tilewright_level as level;
#[doc(hidden)]
pub use tilewright_macros::embed;
pub use tilewright_pixel::{
    Cells, Color, Contact, Edge, Error, Files, Flip, Gif, Hash, Image, Key, MAX_FILE_BYTES,
    Palette, Place, Point, Random, Rect, Result, Sides, Size, Source, Spot, Warning, Warnings,
    printable, write_file,
};
pub use tilewright_scene::{Assets, Folder, Poster, Scene};
pub use tilewright_text::{
    Align, Anchor, Dialogue, DialogueBox, Font, FontSheet, Line, MissingGlyph, Panel, PanelLayout,
    Script, ScriptAssets, Text,
};

/// The frames, tags and slices of an Aseprite file, for a game that wants more than its pictures.
pub mod aseprite {
    pub use tilewright_pixel::{Aseprite, Slice, SliceKey, Tag};
}

/// Finds what is wrong in files, as `tilewright check` does.
pub mod check {
    pub use tilewright_scene::{Checker, Finding, Severity};
}

/// What nearly every game uses.
pub mod prelude {
    pub use crate::{
        Align, Animation, Cel, Color, Draw, Edge, Fill, Flip, Point, Rect, Size, Sort, Sprite,
        assets,
    };
    #[cfg(feature = "app")]
    pub use crate::{App, Button, Frame, Game, Setup, Tick};
}

/// The [`Folder`] at this path from the crate's `Cargo.toml`.
///
/// A debug build reads it from disk when it starts. A release or wasm build has it inside, and
/// is rebuilt when one of its files changes. A file that is only added needs the source touched.
///
/// With `assets!("assets", embedded)` every build has it inside.
#[macro_export]
macro_rules! assets {
    ($path:literal, embedded) => {
        $crate::Folder::embedded($crate::embed!($path))
    };
    ($path:literal) => {{
        #[cfg(all(debug_assertions, not(target_family = "wasm")))]
        let folder = $crate::Folder::disk(concat!(env!("CARGO_MANIFEST_DIR"), "/", $path));
        #[cfg(any(not(debug_assertions), target_family = "wasm"))]
        let folder = $crate::Folder::embedded($crate::embed!($path));
        folder
    }};
}
