//! The table editor.

mod file;
mod panes;
mod screen;
mod tool;

use crate::theme;
use file::TableFile;
use panes::Panes;
use std::path::Path;
use tilewright::level::{Generator, Grid, Mask, Numbering, Table, Tile, TileMap, Tileset};
use tilewright::prelude::*;
use tilewright::{Assets, Error, Folder, Random, Result};
use tool::{TOOLS, Tool};

/// Mends an autotile table by pointing at tiles. Every change is saved at once.
pub struct Editor {
    file: TableFile,
    pictures: Pictures,
    /// Whether a change goes to all the masks that reduce to the same one.
    alike: bool,
    panes: Panes,
    sheet_scroll: Point,
    level_scroll: Point,
    pointer: Option<Point>,
    /// Why the last action failed.
    fault: Option<Error>,
}

impl std::fmt::Debug for Editor {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Editor").finish_non_exhaustive()
    }
}

/// All that is made from the table, in an atlas of its own.
struct Pictures {
    checks: Cel,
    tiles: Vec<Cel>,
    tileset: Tileset,
    level: TileMap,
}

impl Pictures {
    fn new(assets: &mut Assets, table: &Table, level: Grid) -> Result<Self> {
        *assets = Assets::new()?;
        let atlas = assets.atlas_mut();
        let tileset = Tileset::new(atlas, table)?;
        Ok(Self {
            checks: atlas.add(&theme::checks(4)?)?,
            tiles: atlas.add_sheet(table.sheet(), table.cells())?,
            level: TileMap::new(&tileset, level, 0),
            tileset,
        })
    }
}

/// A character that `table` takes for terrain, or for not.
fn character(table: &Table, is_terrain: bool) -> char {
    let listed = &table.terrain.characters;
    let candidates = ['#', '.']
        .into_iter()
        .chain(listed.chars())
        .chain('\u{E000}'..);
    candidates
        .take(listed.len() + 3)
        .find(|&c| (listed.contains(c) != table.terrain.all_but) == is_terrain)
        .unwrap_or('#')
}

/// Rooms with rubble in them, which between them show most masks.
fn sample_level(table: &Table) -> Result<Grid> {
    let (grid, mut random) = (Generator::new((38, 20)).generate(3)?.grid, Random::new(1));
    let [open, solid] = [false, true].map(|is_terrain| character(table, is_terrain));
    Ok(grid.map(|place, _| {
        if grid.is_floor(place) != random.one_in(if place.x < 14 { 3 } else { 12 }) {
            open
        } else {
            solid
        }
    }))
}

impl Editor {
    /// The app that it runs in.
    pub fn app(title: &str) -> Result<App> {
        let app = App::new(title, Folder::empty())?
            .min_size(560, 360)
            .background(theme::TABLE)
            .action("cancel", [Button::Escape, Button::Q]);
        Ok(TOOLS
            .iter()
            .fold(app, |app, tool| app.action(tool.label, [tool.key])))
    }

    /// Opens the table at `path` where it was left, and tries it on `level` or else on a sample.
    pub fn open(assets: &mut Assets, path: &Path, level: Option<Grid>) -> Result<Self> {
        let file = TableFile::open(path)?;
        let pictures = Pictures::new(
            assets,
            &file.table,
            level.map_or_else(|| sample_level(&file.table), Ok)?,
        )?;
        Ok(Self {
            file,
            pictures,
            alike: true,
            panes: Panes::default(),
            sheet_scroll: Point::ZERO,
            level_scroll: Point::ZERO,
            pointer: None,
            fault: None,
        })
    }

    fn numbering(&self) -> Numbering {
        self.file.table.numbering()
    }

    /// The masks to step through.
    fn masks(&self) -> Vec<Mask> {
        let numbering = self.numbering();
        numbering
            .masks()
            .filter(|&mask| !self.alike || numbering.fallback(mask) == mask)
            .collect()
    }

    /// The masks after the current one, round to before it.
    fn onwards(&self) -> impl DoubleEndedIterator<Item = Mask> + use<> {
        let (numbering, current) = (self.numbering(), self.file.current);
        let (before, after): (Vec<_>, Vec<_>) = self
            .masks()
            .into_iter()
            .filter(|&mask| mask != current)
            .partition(|&mask| numbering.number(mask) < numbering.number(current));
        after.into_iter().chain(before)
    }

    fn use_tool(&mut self, tool: Tool) -> Result {
        let (current, shown) = (self.file.current, self.file.table.shown(self.file.current));
        let turned = |flip| {
            shown
                .iter()
                .map(|&(mut variant)| {
                    variant.flip = variant.flip.then(flip);
                    variant
                })
                .collect()
        };
        match tool {
            Tool::Previous => self
                .file
                .go_to(self.onwards().next_back().unwrap_or(current)),
            Tool::Next => self.file.go_to(self.onwards().next().unwrap_or(current)),
            Tool::NextEmpty => self.file.go_to(
                self.onwards()
                    .find(|&mask| self.file.table.lacks(mask))
                    .unwrap_or(current),
            ),
            Tool::Turn => self.file.set(turned(Flip::turn(1)), self.alike),
            Tool::Mirror => self.file.set(turned(Flip::X), self.alike),
            Tool::Clear => self.file.set(Vec::new(), self.alike),
            Tool::Undo => self.file.undo(),
            Tool::Alike => {
                self.alike ^= true;
                Ok(())
            }
        }
    }

    fn click(&mut self, at: Point, adds: bool) -> Result {
        if let Some(tool) = self.panes.tools().find(|(_, rect)| rect.contains(at)) {
            self.use_tool(tool.0.tool)
        } else if let Some(bit) = self.neighbour_at(at) {
            self.file.go_to(Mask(self.file.current.0 ^ bit))
        } else if let Some(tile) = self.tile_at(at) {
            let mut variants = if adds {
                self.file.table.shown(self.file.current).to_vec()
            } else {
                Vec::new()
            };
            variants.push(Tile::Whole(tile).into());
            self.file.set(variants, self.alike)
        } else {
            self.mask_at(at)
                .map_or(Ok(()), |mask| self.file.go_to(mask))
        }
    }

    /// Gives whether it did anything.
    fn act(&mut self, tick: &Tick) -> Option<Result> {
        let input = &tick.input;
        let pointer = tick.pointer();
        if let Some(at) = pointer.filter(|_| input.pressed(Button::Click)) {
            return Some(self.click(at, input.held(Button::Shift)));
        }
        match pointer.filter(|_| input.pressed(Button::RightClick)) {
            Some(at) if self.panes.level.contains(at) => {
                let (table, place) = (&self.file.table, self.level_view().cell_at(at));
                let other = character(
                    table,
                    !table.terrain.contains(self.pictures.level.grid(), place),
                );
                self.pictures.level.set(place, other);
                None
            }
            Some(at) if self.tile_at(at).is_some() => Some(self.click(at, true)),
            _ => TOOLS
                .iter()
                .find(|tool| input.repeated(tool.label))
                .map(|tool| self.use_tool(tool.tool)),
        }
    }
}

impl Game for Editor {
    fn update(&mut self, tick: &mut Tick) {
        self.panes = Panes::new(tick.view(), &self.file.table);
        self.scroll(tick);
        self.pointer = tick.pointer();
        if let Some(outcome) = self.act(tick) {
            self.fault = outcome.err();
            match Pictures::new(
                tick.assets,
                &self.file.table,
                self.pictures.level.grid().clone(),
            ) {
                Ok(pictures) => self.pictures = pictures,
                Err(error) => tick.fail(error),
            }
        }
        if tick.input.pressed("cancel") {
            tick.quit();
        }
    }

    fn draw(&self, frame: &mut Frame) {
        self.draw_screen(frame);
    }
}
