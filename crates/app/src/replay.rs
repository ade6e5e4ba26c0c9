//! The replay format. `docs/replays.md` describes it.

use crate::{Button, Event};
use std::fmt;
use std::path::Path;
use std::str::FromStr;
use tilewright_pixel::{Error, Files, Image, Point, Result, Size, Source, unknown_name};

const VERSION: u32 = 1;

const EVENTS: &[&str] = &[
    "down", "up", "tap", "hold", "type", "move", "click", "pen", "touch", "lift", "wheel", "blur",
    "view", "end",
];

/// A seed and, tick by tick, the input and the view's size: all that a game's frames depend on.
///
/// Shown, it is the text of its file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Replay {
    pub(crate) seed: u64,
    /// The player's own buttons for some actions.
    pub(crate) bindings: Vec<Binding>,
    /// By tick.
    pub(crate) events: Vec<Timed>,
    pub(crate) ticks: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Binding {
    pub(crate) action: String,
    pub(crate) buttons: Vec<Button>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Timed {
    pub(crate) tick: u64,
    pub(crate) event: Event,
}

/// What is left of a line.
struct Words<'a> {
    source: &'a Source,
    rest: &'a str,
}

impl<'a> Words<'a> {
    fn peek(&mut self) -> Option<&'a str> {
        self.rest = self.rest.trim_start();
        self.rest
            .split(|c: char| c.is_whitespace() || c == '#')
            .next()
            .filter(|word| !word.is_empty())
    }

    fn error(&self, at: &str, message: impl Into<String>) -> Error {
        self.source.spot_of(at).error(message)
    }

    fn word(&mut self, what: &str) -> Result<&'a str> {
        let word = self
            .peek()
            .ok_or_else(|| self.error(self.rest, format!("{what} is missing here")))?;
        self.rest = &self.rest[word.len()..];
        Ok(word)
    }

    fn number<T: FromStr>(&mut self, what: &str) -> Result<T> {
        let word = self.word(what)?;
        word.trim_end_matches([',', ':'])
            .parse()
            .map_err(|_| self.error(word, format!("\"{word}\" is not {what}")))
    }

    /// A value whose own error says what is wrong with it.
    fn value<T: FromStr<Err = Error>>(&mut self, what: &str) -> Result<T> {
        let word = self.word(what)?;
        word.parse()
            .map_err(|error| self.source.spot_of(word).blame(error))
    }

    fn point(&mut self) -> Result<Point> {
        Ok(Point::new(
            self.number("an x in whole pixels")?,
            self.number("a y in whole pixels")?,
        ))
    }

    fn ticks(&mut self, what: &str, after: u64) -> Result<u64> {
        let start = self.peek().unwrap_or(self.rest);
        match self.number::<u64>(what)? {
            0 => Err(self.error(start, "ticks count from 1")),
            ticks if ticks > Replay::MAX_TICKS - after => Err(self.error(
                start,
                format!(
                    "this is past the limit of {} ticks, which is a day",
                    Replay::MAX_TICKS
                ),
            )),
            ticks => Ok(after + ticks),
        }
    }

    fn quoted(&mut self) -> Result<String> {
        let start = self.rest.trim_start();
        let mut characters = start
            .strip_prefix('"')
            .ok_or_else(|| self.error(start, "put the text in straight double quotes"))?
            .chars();
        let mut text = String::new();
        loop {
            match characters
                .next()
                .ok_or_else(|| self.error(start, "this text has no closing quote"))?
            {
                '"' => break,
                '\\' => text.push(
                    characters
                        .next()
                        .filter(|c| matches!(c, '"' | '\\'))
                        .ok_or_else(|| {
                            self.error(start, "only \" and \\ may follow a backslash")
                        })?,
                ),
                character => text.push(character),
            }
        }
        self.rest = characters.as_str();
        Ok(text)
    }

    fn end(mut self) -> Result {
        self.peek().map_or(Ok(()), |word| {
            Err(self.error(
                word,
                format!("\"{word}\" is one word too many for this line"),
            ))
        })
    }
}

impl Replay {
    /// The longest replay: a day.
    pub const MAX_TICKS: u64 = 24 * 60 * 60 * tilewright_draw::TICKS_PER_SECOND as u64;

    /// Reads a replay file from disk.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::parse(&Files::disk().text(path)?)
    }

    /// Reads the text of a replay.
    pub fn parse(source: &Source) -> Result<Self> {
        let mut lines = source
            .text()
            .lines()
            .map(|rest| Words { source, rest })
            .filter_map(|mut words| words.peek().map(|_| words));
        read_heading(source, lines.next())?;
        let (mut replay, mut last, mut ended) = (Self::default(), 0, false);
        for mut words in lines {
            let first = words.peek().unwrap_or_default();
            if ended {
                return Err(words.error(first, "nothing may follow \"end\""));
            }
            if first.starts_with(|c: char| c.is_alphabetic()) {
                replay.read_setting(&mut words)?;
            } else {
                let tick = words.ticks("a tick", 0)?;
                if tick < std::mem::replace(&mut last, tick) {
                    return Err(words.error(first, format!("tick {tick} comes after a later one")));
                }
                ended = replay.read_event(tick, &mut words)?;
            }
            words.end()?;
        }
        replay.events.sort_by_key(|timed| timed.tick);
        replay.ticks = if ended {
            last
        } else {
            replay.events.last().map_or(1, |timed| timed.tick)
        };
        replay.events.retain(|timed| timed.tick <= replay.ticks);
        Ok(replay)
    }

    fn read_setting(&mut self, words: &mut Words) -> Result {
        let word = words.word("a setting")?;
        match word.to_lowercase().as_str() {
            "seed" => self.seed = words.number("a seed")?,
            "bind" => {
                let action = if words.rest.trim_start().starts_with('"') {
                    words.quoted()?
                } else {
                    words.word("an action")?.to_owned()
                };
                let buttons = std::iter::from_fn(|| words.peek().map(|_| words.value("a button")))
                    .collect::<Result<_>>()?;
                self.bindings.push(Binding { action, buttons });
            }
            event if EVENTS.contains(&event) => {
                return Err(words.error(word, format!("\"{word}\" needs its tick before it")));
            }
            _ => {
                return Err(words.source.spot_of(word).blame(unknown_name(
                    "setting",
                    word,
                    ["seed", "bind"],
                )));
            }
        }
        Ok(())
    }

    /// Gives whether the event was `end`.
    fn read_event(&mut self, tick: u64, words: &mut Words) -> Result<bool> {
        let mut add = |tick, event| self.events.push(Timed { tick, event });
        let word = words.word("an event")?;
        match word.to_lowercase().as_str() {
            "down" => add(tick, Event::Down(words.value("a button")?)),
            "up" => add(tick, Event::Up(words.value("a button")?)),
            name @ ("tap" | "hold") => {
                let button = words.value("a button")?;
                add(tick, Event::Down(button));
                add(
                    if name == "hold" {
                        words.ticks("a number of ticks", tick)?
                    } else {
                        tick
                    },
                    Event::Up(button),
                );
            }
            "type" => words
                .quoted()?
                .chars()
                .for_each(|character| add(tick, Event::Text(character))),
            "move" => add(tick, Event::Move(words.point()?)),
            "click" => [
                Event::Move(words.point()?),
                Event::Down(Button::Click),
                Event::Up(Button::Click),
            ]
            .into_iter()
            .for_each(|event| add(tick, event)),
            "pen" => add(tick, Event::Pen(words.point()?)),
            "touch" => add(
                tick,
                Event::Touch {
                    finger: words.number("a finger's number")?,
                    at: words.point()?,
                },
            ),
            "lift" => add(
                tick,
                Event::Lift {
                    finger: words.number("a finger's number")?,
                },
            ),
            "wheel" => add(tick, Event::Wheel(words.number("a number of notches")?)),
            "blur" => add(tick, Event::Blur),
            "view" => {
                let size: Size = words.value("a size")?;
                Image::check_size(size).map_err(|error| words.source.spot_of(word).blame(error))?;
                add(tick, Event::View(size));
            }
            "end" => return Ok(true),
            _ => {
                return Err(words.source.spot_of(word).blame(unknown_name(
                    "event",
                    word,
                    EVENTS.iter().copied(),
                )));
            }
        }
        Ok(false)
    }

    /// The seed of the game's random numbers.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// How many ticks it lasts.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// The first size that it gives the view.
    pub(crate) fn first_view(&self) -> Option<Size> {
        self.events.iter().find_map(|timed| {
            if let Event::View(size) = timed.event {
                Some(size)
            } else {
                None
            }
        })
    }

    /// Records an event. Of several sizes in a row in one tick, the last is enough.
    pub(crate) fn record(&mut self, tick: u64, event: Event) {
        let is_outdated = |last: &mut Timed| {
            last.tick == tick && matches!((last.event, event), (Event::View(_), Event::View(_)))
        };
        self.events.pop_if(is_outdated);
        self.events.push(Timed { tick, event });
    }
}

fn read_heading(source: &Source, line: Option<Words>) -> Result {
    let wrong = || format!("a replay starts with the line \"tilewright replay {VERSION}\"");
    let mut words = line.ok_or_else(|| source.spot(0).error(wrong()))?;
    for wanted in ["tilewright", "replay"] {
        if !words
            .peek()
            .is_some_and(|word| word.eq_ignore_ascii_case(wanted))
        {
            return Err(words.error(words.rest, wrong()));
        }
        words.word(wanted)?;
    }
    let at = words.rest.trim_start();
    match words.number("a version")? {
        1..=VERSION => words.end(),
        0 => Err(words.error(at, wrong())),
        _ => Err(words.error(
            at,
            format!("this replay needs a newer tilewright; this one reads up to version {VERSION}"),
        )),
    }
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

impl fmt::Display for Replay {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "tilewright replay {VERSION}\nseed {}", self.seed)?;
        for Binding { action, buttons } in &self.bindings {
            write!(f, "bind {}", quoted(action))?;
            buttons
                .iter()
                .try_for_each(|button| write!(f, " {button}"))?;
            writeln!(f)?;
        }
        for Timed { tick, event } in &self.events {
            write!(f, "{tick} ")?;
            match *event {
                Event::Down(button) => writeln!(f, "down {button}"),
                Event::Up(button) => writeln!(f, "up {button}"),
                Event::Text(character) => writeln!(f, "type {}", quoted(&character.to_string())),
                Event::Move(at) => writeln!(f, "move {} {}", at.x, at.y),
                Event::Pen(at) => writeln!(f, "pen {} {}", at.x, at.y),
                Event::Touch { finger, at } => writeln!(f, "touch {finger} {} {}", at.x, at.y),
                Event::Lift { finger } => writeln!(f, "lift {finger}"),
                Event::Wheel(notches) => writeln!(f, "wheel {notches}"),
                Event::Blur => writeln!(f, "blur"),
                Event::View(size) => writeln!(f, "view {size}"),
            }?;
        }
        writeln!(f, "{} end", self.ticks.max(1))
    }
}
