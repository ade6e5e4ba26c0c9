use crate::cell::{DOOR, ROCK};
use crate::dungeon::Shape;
use crate::{Grammar, Grid, TurtleProgram};
use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::Path;
use tilewright_pixel::{
    Error, Files, Flip, Point, Random, Rect, Result, Size, Source, Spot, unknown_name,
};

/// The newest version of the settings and the drawing.
const VERSION: u32 = 1;

const SETTINGS: &[&str] = &["version", "weight", "most", "turn", "keep"];
const TURTLE_SETTINGS: &[&str] = &["version", "weight", "most", "turn", "keep", "grammar"];

/// The most sizes that are drawn of one turtle room.
const MOST_VARIANTS: u64 = 64;

/// A room for the generator to place: drawn as text, or by a turtle program.
#[derive(Clone, Debug)]
pub struct Prefab {
    pub(crate) name: String,
    pub(crate) weight: u32,
    pub(crate) most: Option<u32>,
    /// Characters that stay in the level. Any other unknown one is a marker on plain floor.
    pub(crate) keep: String,
    /// Every size of it, in every way that it may be turned.
    pub(crate) shapes: Vec<Shape>,
    source: Source,
    /// Where the drawing or the program starts.
    start: usize,
}

/// The lines of `name = value` at the head of a file.
struct Settings {
    weight: u32,
    most: Option<u32>,
    turn: bool,
    keep: String,
    grammar: Grammar,
    registers: BTreeMap<char, RangeInclusive<i32>>,
}

impl Settings {
    fn new() -> Self {
        Self {
            weight: 1,
            most: None,
            turn: true,
            keep: String::new(),
            grammar: Grammar::C,
            registers: BTreeMap::new(),
        }
    }

    fn of_turtle(source: &Source) -> Result<Self> {
        let mut settings = Self::new();
        let lines = source.text().lines();
        for line in lines.filter_map(|line| line.trim_start().strip_prefix(";;")) {
            settings.read(source, line, TURTLE_SETTINGS)?;
        }
        Ok(settings)
    }

    /// Takes `line` if it is a setting.
    fn read(&mut self, source: &Source, line: &str, known: &[&str]) -> Result<bool> {
        let Some((name, value)) = line
            .split_once('=')
            .map(|(name, value)| (name.trim(), value.trim()))
        else {
            return Ok(false);
        };
        if name.is_empty() || !name.chars().all(char::is_alphabetic) {
            return Ok(false);
        }
        let spot = source.spot_of(value);
        let text = match value
            .strip_prefix('"')
            .and_then(|rest| rest.split_once('"'))
        {
            Some((quoted, _)) => quoted,
            None => value.split(';').next().unwrap_or_default().trim(),
        };
        let number = || {
            text.parse()
                .ok()
                .filter(|&n| n <= 1_000_000)
                .ok_or_else(|| {
                    spot.error(format!("\"{name}\" must be a whole number up to a million"))
                })
        };
        match (name.to_lowercase().as_str(), name.parse::<char>()) {
            ("version", _) => match number()? {
                0 => return Err(spot.error("versions count from 1")),
                1..=VERSION => {}
                _ => {
                    return Err(spot.error(format!(
                        "this room needs a newer tilewright; this one reads up to version {VERSION}"
                    )));
                }
            },
            ("weight", _) => self.weight = number()?,
            ("most", _) => self.most = Some(number()?),
            ("turn", _) => {
                self.turn = text
                    .to_lowercase()
                    .parse()
                    .map_err(|_| spot.error("\"turn\" must be true or false"))?
            }
            ("keep", _) => self.keep = text.to_owned(),
            ("grammar", _) if known.contains(&"grammar") => {
                self.grammar = text.parse().map_err(|error| spot.blame(error))?
            }
            (_, Ok(register)) if known.contains(&"grammar") => {
                _ = self.registers.insert(register, read_range(text, spot)?)
            }
            _ => {
                return Err(source.spot_of(name).blame(unknown_name(
                    "setting",
                    name,
                    known.iter().copied(),
                )));
            }
        }
        Ok(true)
    }

    /// Every choice of the registers' values, or a fixed sample if there are too many.
    fn register_values(&self) -> Vec<BTreeMap<char, i64>> {
        let width =
            |range: &RangeInclusive<i32>| u64::from(range.end().abs_diff(*range.start())) + 1;
        let all = self
            .registers
            .values()
            .map(width)
            .fold(1, u64::saturating_mul);
        let mut random = Random::new(0);
        let choice = |mut index: u64| {
            let value = |(&name, range): (&char, &RangeInclusive<i32>)| {
                let step = if all > MOST_VARIANTS {
                    random.next_seed()
                } else {
                    index
                } % width(range);
                index /= width(range);
                (name, i64::from(*range.start()) + step as i64)
            };
            self.registers.iter().map(value).collect()
        };
        (0..all.min(MOST_VARIANTS)).map(choice).collect()
    }
}

/// How to run a turtle program, as its comments of the form `;; name = value` say.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TurtleSettings {
    /// C by default.
    pub grammar: Grammar,
    /// The numbers that each register may start with.
    pub registers: BTreeMap<char, RangeInclusive<i32>>,
}

impl TurtleSettings {
    /// Reads them from the program.
    pub fn parse(source: &Source) -> Result<Self> {
        let Settings {
            grammar, registers, ..
        } = Settings::of_turtle(source)?;
        Ok(Self { grammar, registers })
    }
}

fn read_range(text: &str, spot: Spot) -> Result<RangeInclusive<i32>> {
    let (low, high) = text.split_once("..").unwrap_or((text, text));
    let range = low
        .trim()
        .parse()
        .ok()
        .zip(high.trim().parse().ok())
        .map(|(low, high)| low..=high);
    range
        .filter(|range| !range.is_empty())
        .ok_or_else(|| spot.error("a register is a whole number, or a range of them such as 5..9"))
}

impl Prefab {
    /// Reads a file: a turtle program if its name ends in `.turtle`, and otherwise a drawing.
    pub fn load(files: &Files, path: impl AsRef<Path>) -> Result<Self> {
        Self::read(&files.text(path)?)
    }

    pub(crate) fn read(source: &Source) -> Result<Self> {
        if source
            .path()
            .extension()
            .is_some_and(|ending| ending.eq_ignore_ascii_case("turtle"))
        {
            Self::from_turtle(source)
        } else {
            Self::parse(source)
        }
    }

    /// Reads a room drawn as text, after any lines of settings and `;` comments.
    pub fn parse(source: &Source) -> Result<Self> {
        let (mut settings, mut drawing) = (Settings::new(), source.text());
        for line in source.text().split_inclusive('\n') {
            if !line.trim().is_empty()
                && !line.trim_start().starts_with(';')
                && !settings.read(source, line, SETTINGS)?
            {
                break;
            }
            drawing = &drawing[line.len()..];
        }
        let grid = Grid::parse_part(source, drawing.trim_end())?;
        let shapes = shapes(&grid, settings.turn, false).map_err(|flaw| {
            let row = drawing.lines().nth(flaw.at.y as usize).unwrap_or(drawing);
            source
                .spot_of(
                    &row[row
                        .char_indices()
                        .nth(flaw.at.x as usize)
                        .map_or(0, |(offset, _)| offset)..],
                )
                .error(flaw.reason)
        })?;
        Ok(Self::new(
            source,
            source.spot_of(drawing).offset(),
            settings,
            shapes,
        ))
    }

    /// Reads a room that a turtle program draws. Its settings are comments of the form `;; name = value`,
    /// and a register may be given a range such as `;; a = 5..9`. If it draws no `+`, a door may go in any wall.
    pub fn from_turtle(source: &Source) -> Result<Self> {
        let settings = Settings::of_turtle(source)?;
        let program = TurtleProgram::parse(source, settings.grammar)?;
        let (mut all, mut steps) = (Vec::new(), 0);
        for registers in settings.register_values() {
            if steps > TurtleProgram::MAX_STEPS {
                return Err(source.spot(0).error(format!(
                    "the sizes of this room are over the limit of {} steps in all",
                    TurtleProgram::MAX_STEPS
                )));
            }
            let grid = program.trace(&registers, |_| steps += 1)?.grid;
            all.extend(
                shapes(&grid, settings.turn, grid.find(DOOR).is_none())
                    .map_err(|flaw| blame_turtle(&program, &registers, flaw.at, flaw.reason))?,
            );
            check_cells(cells(&all)).map_err(|error| source.spot(0).blame(error))?;
        }
        Ok(Self::new(source, 0, settings, all))
    }

    fn new(source: &Source, start: usize, settings: Settings, shapes: Vec<Shape>) -> Self {
        let name = source
            .path()
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned();
        Self {
            name,
            weight: settings.weight,
            most: settings.most,
            keep: settings.keep,
            shapes,
            source: source.clone(),
            start,
        }
    }

    /// Its file's name, without the ending.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// An error unless it fits in a map of `size`, with `margin` cells all round for corridors.
    pub(crate) fn check_fit(&self, size: Size, margin: u32) -> Result {
        let needs = |shape: &Shape| shape.grid.bounds().grown(margin).size();
        match self.shapes.iter().map(needs).min_by_key(|needed| (!needed.fits_in(size), needed.area())) {
            Some(needed) if !needed.fits_in(size) => Err(self.source.spot(self.start).error(format!("this room is too large for a map of {size}: with a corridor round it, it needs {needed}"))),
            _ => Ok(()),
        }
    }
}

pub(crate) fn cells(shapes: &[Shape]) -> u64 {
    shapes.iter().map(|shape| shape.grid.size().area()).sum()
}

/// Refuses rooms with more `cells` between them than the largest level has.
pub(crate) fn check_cells(cells: u64) -> Result {
    const MOST: u64 = Size::square(crate::grid::MAX_SIDE).area();
    match cells {
        ..=MOST => Ok(()),
        _ => Err(Error::new(format!(
            "the rooms in all their sizes and turns are over the limit of {MOST} cells"
        ))),
    }
}

/// The longest side of a room. Each is kept in eight turns, and a turtle's in many sizes.
const MAX_SIDE: u32 = 256;

fn shapes(drawing: &Grid, turn: bool, any_wall: bool) -> Result<Vec<Shape>, crate::dungeon::Flaw> {
    let drawn = drawing
        .cells()
        .filter(|&(_, cell)| cell != ROCK)
        .fold(Rect::default(), |all, (place, _)| {
            all.union(Rect::at(place, (1, 1)))
        });
    if !drawn.size().fits_in(Size::square(MAX_SIDE)) {
        return Err(crate::dungeon::Flaw {
            at: drawn.corner(),
            reason: "this room is too large: the limit is 256 cells a side",
        });
    }
    // Checked as drawn first, so that a flaw's place is the file's.
    Shape::new(drawing, any_wall)?;
    let trimmed = Grid::new(drawn.size(), ())
        .unwrap_or_default()
        .map(|place, ()| drawing.get(place + drawn.corner()).unwrap_or(ROCK));
    Flip::all()
        .take(if turn { 8 } else { 1 })
        .map(|flip| Shape::new(&trimmed.flipped(flip), any_wall))
        .collect()
}

/// An error at the command that last drew `place` of the room.
fn blame_turtle(
    program: &TurtleProgram,
    registers: &BTreeMap<char, i64>,
    place: Point,
    reason: &str,
) -> Error {
    let corner = program
        .trace(registers, |_| {})
        .map_or(Point::ZERO, |drawing| drawing.bounds.corner());
    let mut offset = 0;
    // The program has run once already, so it cannot fail now.
    _ = program.trace(registers, |step| {
        if step.drew && step.turtle.at == place + corner {
            offset = program.source().spot_of(step.command).offset();
        }
    });
    let values = String::from_iter(
        registers
            .iter()
            .map(|(name, value)| format!(", {name}={value}")),
    );
    program.source().spot(offset).error(format!(
        "{reason} (row {}, column {} of the drawing{values})",
        place.y + 1,
        place.x + 1
    ))
}
