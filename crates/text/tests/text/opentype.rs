//! TrueType fonts, built here from character art.

use crate::files::{load, refusal};

/// `A` and `B`. The last row is under the baseline.
const GLYPHS: [&str; 2] = [
    ".##..\n#..#.\n#..#.\n####.\n#..#.\n#..#.\n.....\n",
    "###..\n#..#.\n###..\n#..#.\n#..#.\n###..\n#....\n",
];

fn shorts(shorts: impl IntoIterator<Item = i16>) -> Vec<u8> {
    shorts.into_iter().flat_map(i16::to_be_bytes).collect()
}

/// A square contour for each pixel, with `place` giving font units for a corner.
fn glyph(art: &str, place: impl Fn(i16) -> i16) -> Vec<u8> {
    let rows = (-1..6).rev().zip(art.lines());
    let pixels = rows.flat_map(|(y, row)| row.match_indices('#').map(move |(x, _)| (x as i16, y)));
    let squares = pixels.flat_map(|(x, y)| [[x, y], [x, y + 1], [x + 1, y + 1], [x + 1, y]]);
    let points = Vec::from_iter(squares.map(|point| point.map(&place)));
    let contours = points.len() as i16 / 4;
    let steps = |axis: usize| {
        shorts(points.iter().scan(0, |last, point| {
            Some(point[axis] - std::mem::replace(last, point[axis]))
        }))
    };
    [
        shorts([contours, place(0), place(-1), place(4), place(6)]),
        shorts((0..contours).map(|contour| contour * 4 + 3).chain([0])),
        vec![1; points.len()],
        steps(0),
        steps(1),
    ]
    .concat()
}

/// A font of `em` units whose pixels are `pixel` of them, and which kerns `AB` by one.
pub(crate) fn font(em: i16, pixel: f32) -> Vec<u8> {
    placed(em, pixel, |corner| {
        (f32::from(corner) * pixel).round() as i16
    })
}

fn placed(em: i16, pixel: f32, place: impl Fn(i16) -> i16) -> Vec<u8> {
    let [a, b] = GLYPHS.map(|art| glyph(art, &place));
    truetype(em, pixel, &[a, b])
}

/// The first two of `glyphs` are `A` and `B`.
fn truetype(em: i16, pixel: f32, glyphs: &[Vec<u8>]) -> Vec<u8> {
    let ends = (0..=glyphs.len()).map(|count| glyphs[..count].concat().len() as i16 / 2);
    let outlines = [
        (b"glyf", glyphs.concat()),
        (b"loca", shorts([0].into_iter().chain(ends))),
    ];
    with_outlines(em, pixel, glyphs.len() + 1, &outlines)
}

fn with_outlines(em: i16, pixel: f32, glyphs: usize, outlines: &[(&[u8; 4], Vec<u8>)]) -> Vec<u8> {
    let units = |pixels: f32| (pixels * pixel).round() as i16;
    let (mut head, mut hhea) = ([0; 27], [0; 18]);
    (head[0], head[9]) = (1, em);
    (hhea[0], hhea[2], hhea[3], hhea[17]) = (1, units(6.0), units(-2.0), 3);
    let mut tables = vec![
        (
            b"cmap",
            shorts([
                0, 1, 0, 4, 0, 12, 12, 0, 0, 28, 0, 0, 0, 1, 0, 65, 0, 66, 0, 1,
            ]),
        ),
        (b"head", shorts(head)),
        (b"hhea", shorts(hhea)),
        (b"hmtx", shorts([units(5.0), 0].repeat(3))),
        (
            b"kern",
            shorts([0, 1, 0, 20, 1, 1, 6, 0, 0, 1, 2, units(-1.0)]),
        ),
        (b"maxp", shorts([0, 0x5000, glyphs as i16])),
    ];
    tables.extend_from_slice(outlines);
    tables.sort();
    let mut bytes = shorts([1, 0, tables.len() as i16, 0, 0, 0]);
    let mut offset = bytes.len() + tables.len() * 16;
    for (tag, table) in &tables {
        bytes.extend(*tag);
        bytes.extend(shorts([0, 0, 0, offset as i16, 0, table.len() as i16]));
        offset += table.len();
    }
    bytes.extend(tables.into_iter().flat_map(|(_, table)| table));
    bytes
}

#[test]
fn the_native_size_is_found_however_the_em_is_divided() {
    let off_the_origin = placed(1024, 128.0, |corner| corner * 128 + 40);
    let fonts = [
        font(1024, 128.0),
        font(1000, 1000.0 / 12.0),
        font(2048, 125.0),
        off_the_origin,
    ];
    for bytes in fonts {
        let loaded = load("a.ttf", bytes, None).unwrap();
        assert_eq!(["A", "B"].map(|words| loaded.drawn((5, 7), words)), GLYPHS);
        assert_eq!(["AB", "BA"].map(|words| loaded.font.width(words)), [9, 10]);
        assert_eq!((loaded.font.tall(), loaded.font.pitch()), (7, 8));
    }
}

#[test]
fn a_multiple_of_the_native_size_has_even_pixels_and_another_size_warns() {
    let double = load("a.ttf", font(1024, 128.0), Some(16)).unwrap();
    assert_eq!(double.drawn((8, 3), "A"), "..####..\n..####..\n##....##\n");
    assert!(double.warnings.is_empty());
    let uneven = load("a.ttf", font(1024, 128.0), Some(11)).unwrap();
    let warning = uneven.warnings.iter().next().unwrap().to_string();
    assert!(warning.ends_with("its native size is 8"), "{warning}");
    assert!(
        uneven
            .drawn((8, 10), "B")
            .chars()
            .all(|c| "#.\n".contains(c))
    );
}

#[test]
fn a_font_on_no_grid_needs_a_size() {
    let places = [-171, 0, 293, 557, 1013, 1187, 1609, 1733];
    let smooth = placed(2048, 256.0, |corner| places[(corner + 1) as usize]);
    assert!(refusal("a.ttf", &smooth).ends_with("give it a \"size\""));
    assert!(load("a.ttf", smooth, Some(12)).unwrap().warnings.is_empty());
}

#[test]
fn a_small_file_that_claims_huge_glyphs_is_refused() {
    let error = load("a.ttf", font(16, 4000.0), Some(255)).err().unwrap();
    assert!(error.message().contains("over the limit"), "{error}");
}

/// The top left pixel of `A` and of `B`, with a pixel to a unit.
fn corners(font: Vec<u8>) -> [String; 2] {
    let loaded = load("a.otf", font, Some(16)).unwrap();
    ["A", "B"].map(|words| loaded.drawn((1, 1), words))
}

#[test]
fn a_glyph_of_components_is_drawn_unless_they_multiply_without_end() {
    let nested = |depth: i16| {
        let four_of = |id| {
            shorts(
                [
                    [-1, 0, 0, 0, 0].as_slice(),
                    &[0x22, id, 0].repeat(3),
                    &[2, id, 0],
                ]
                .concat(),
            )
        };
        let dot = glyph("#", |corner| corner);
        let mut glyphs = vec![dot.clone()];
        glyphs.extend((3..3 + depth).map(four_of).chain([dot]));
        truetype(16, 1.0, &glyphs)
    };
    assert_eq!(corners(nested(3)), ["#\n", "#\n"]);
    assert_eq!(corners(nested(30)), ["#\n", ".\n"]);
}

#[test]
fn a_glyph_of_subroutines_is_drawn_unless_they_multiply_without_end() {
    let index = |items: &[Vec<u8>]| {
        if items.is_empty() {
            return vec![0, 0];
        }
        let ends = (0..=items.len()).map(|count| items[..count].concat().len() as i16 + 1);
        [
            shorts([items.len() as i16]),
            vec![2],
            shorts(ends),
            items.concat(),
        ]
        .concat()
    };
    let nested = |depth: u8| {
        // A number is written as 139 more, and a subroutine's is 107 less than its place.
        let call = |subroutine: u8| vec![32 + subroutine, 29];
        let mut subroutines = Vec::from_iter((1..=depth).map(|next| call(next).repeat(20)));
        subroutines.push(vec![11]);
        // A stem, a mask that looks like a call, a move to 0,5, three sides of a pixel, and the end.
        let dot = vec![139, 140, 1, 19, 29, 144, 4, 140, 140, 138, 6, 14];
        let glyphs = [vec![14], dot.clone(), [call(0), dot].concat()];
        let start = |at: i16| {
            let top = [vec![28], shorts([at]), vec![17]].concat();
            [
                vec![1, 0, 4, 2],
                index(&[]),
                index(&[top]),
                index(&[]),
                index(&subroutines),
            ]
            .concat()
        };
        let table = [start(start(0).len() as i16), index(&glyphs)].concat();
        with_outlines(16, 1.0, 3, &[(b"CFF ", table)])
    };
    assert_eq!(corners(nested(2)), ["#\n", "#\n"]);
    assert_eq!(corners(nested(9)), ["#\n", ".\n"]);
}
