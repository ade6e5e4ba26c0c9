use crate::colors::read_color;
use crate::items::{Content, Item, read_item};
use crate::loader::{Loader, top_table};
use crate::maps::PlacedMap;
use crate::motion::Reel;
use crate::{Assets, Poster};
use std::path::Path;
use std::sync::Arc;
use tilewright_draw::{Cpu, Draw, Sprite, SpriteList};
use tilewright_level::tiled::Map;
use tilewright_pixel::fields::Document;
use tilewright_pixel::{Color, Files, Image, ImageFile, PngStrips, Result, Size, Source, Warnings};
use tilewright_text::Panel;

/// A picture's size, its assets, and the items that it draws.
///
/// ```
/// # use {tilewright_pixel::*, tilewright_scene::*};
/// let toml = r##"
/// size = [64, 16]
/// background = "#243E6B"
/// draw = [{ text = "Hello", at = [2, 2] }]
/// "##;
/// let scene = Scene::parse(&Files::disk(), &Source::new("hello.toml", toml))?;
/// assert!(scene.warnings().is_empty());
/// assert_eq!(scene.image()?.get((63, 15)), Color::hex(0x243E6B));
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug)]
pub struct Scene {
    size: Size,
    background: Color,
    pub(crate) assets: Assets,
    pub(crate) items: Vec<Item>,
    pub(crate) reel: Option<Reel>,
}

impl Scene {
    /// Reads a scene file, a Tiled map, a PNG or an Aseprite file from disk.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::load(&Files::disk(), path)
    }

    /// Reads a scene file, a Tiled map, a PNG or an Aseprite file from `files`.
    pub fn load(files: &Files, path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let bytes = files.bytes(path)?;
        let scene = if ImageFile::is_meant(path, &bytes) {
            match ImageFile::decode(path, &bytes)? {
                ImageFile::Png(image) => Self::from_image(&image),
                ImageFile::Aseprite(file) => Self::from_aseprite(file),
            }
        } else {
            let source = Source::decode(path, &bytes)?;
            drop(bytes);
            if Map::recognizes(&source) {
                Self::from_map(files, &source)
            } else {
                Self::parse(files, &source)
            }
        };
        scene.map_err(|error| error.in_file(path))
    }

    /// A scene that draws one picture.
    pub fn from_image(image: &Image) -> Result<Self> {
        let mut assets = Assets::new()?;
        let sprite = Sprite::new(assets.atlas_mut().add(image)?);
        Ok(Self {
            size: image.size(),
            background: Color::CLEAR,
            assets,
            items: vec![Content::Sprite(sprite).into()],
            reel: None,
        })
    }

    fn from_map(files: &Files, source: &Source) -> Result<Self> {
        let mut assets = Assets::new()?;
        let map = Map::parse(files, source, &mut assets.atlas, &mut assets.warnings)?;
        let start = source.spot_of(source.text().trim_start());
        PngStrips::check_size(map.size()).map_err(|error| start.blame(error))?;
        Ok(Self {
            size: map.size(),
            background: Color::CLEAR,
            assets,
            items: vec![Content::Other(Arc::new(PlacedMap::from(map))).into()],
            reel: None,
        })
    }

    /// Reads the text of a scene. The files that it names come from `files`.
    pub fn parse(files: &Files, source: &Source) -> Result<Self> {
        let document = Document::parse(source)?;
        let root = top_table(&document)?;
        let field = root.get("size").ok_or_else(|| {
            root.spot()
                .error("a scene needs \"size = [width, height]\", before its first [table]")
        })?;
        let size = field.size()?;
        field.blame(Image::check_size(size))?;

        let mut loader = Loader::new(files)?;
        loader.read(root)?;
        let mut assets = loader.finish();
        let mut warnings = std::mem::take(&mut assets.warnings);
        let background = root
            .read("background", |field| read_color(field, assets.key()))?
            .unwrap_or_default();
        let items = match root.get("draw") {
            Some(draw) if draw.is_table() => {
                return Err(draw.error("write [[draw]], with two brackets, before each item"));
            }
            Some(draw) => draw
                .list()?
                .map(|item| read_item(files, item.table()?, &mut assets, &mut warnings))
                .collect::<Result<_>>()?,
            None => Vec::new(),
        };
        assets.warnings = warnings;
        Ok(Self {
            size,
            background,
            assets,
            items,
            reel: None,
        })
    }

    /// The size of the picture.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The colour behind all items.
    pub fn background(&self) -> Color {
        self.background
    }

    /// Its art and fonts.
    pub fn assets(&self) -> &Assets {
        &self.assets
    }

    /// What was odd in its files.
    pub fn warnings(&self) -> &Warnings {
        self.assets.warnings()
    }

    /// Its panels, in the file's order.
    pub fn panels(&self) -> impl Iterator<Item = &Panel<'static>> {
        self.items.iter().filter_map(|item| match &item.content {
            Content::Panel(panel) => Some(&**panel),
            _ => None,
        })
    }

    /// Its sprites, animations and rectangles, in the file's order.
    pub fn sprites(&self) -> impl Iterator<Item = &Sprite> {
        self.items.iter().filter_map(|item| match &item.content {
            Content::Sprite(sprite) => Some(sprite),
            _ => None,
        })
    }

    /// The whole scene as a sprite list over its own atlas.
    pub fn list(&self) -> SpriteList {
        let mut list = SpriteList::new(self.size, self.background);
        list.draw(self);
        list
    }

    /// The picture, to write or hash without holding it in memory.
    pub fn poster(&self) -> Poster<'_> {
        Poster::new(self, self.assets.atlas(), self.size, self.background)
    }

    /// The picture, drawn on the CPU.
    pub fn image(&self) -> Result<Image> {
        Image::check_size(self.size)?;
        Cpu::new().image(self.assets.atlas(), &self.list())
    }
}

/// Draws the items without the background.
impl Draw for Scene {
    fn draw(&self, list: &mut SpriteList) {
        self.items.iter().for_each(|item| list.draw(item));
    }
}
