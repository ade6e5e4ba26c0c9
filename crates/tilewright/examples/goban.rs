//! A Go board for two: click a point to play there, and press Backspace to take the move back.

use tilewright::Assets;
use tilewright::go::{Board, Goban, Picture, Stone, Style};
use tilewright::prelude::*;

struct Table {
    goban: Goban,
    moves: Vec<Point>,
    board: Board,
    picture: Picture,
}

impl Table {
    /// Plays the moves afresh, and turns the position into sprites.
    fn lay_out(&mut self, assets: &mut Assets) -> tilewright::Result {
        self.board = Board::new(self.board.size())?;
        let turns = [Stone::Black, Stone::White].into_iter().cycle();
        for (&point, stone) in self.moves.iter().zip(turns) {
            self.board.play(stone, point);
        }
        let mut diagram = self.board.diagram();
        diagram.last_move = self.moves.last().copied();
        self.picture = self.goban.picture(assets.atlas_mut(), &diagram)?;
        Ok(())
    }
}

impl Game for Table {
    fn update(&mut self, tick: &mut Tick) {
        let point = tick.pointer().and_then(|at| self.picture.point_at(at));
        match point.filter(|&point| self.board.stone(point).is_none()) {
            Some(point) if tick.input.pressed(Button::Click) => self.moves.push(point),
            _ if tick.input.repeated(Button::Backspace) => _ = self.moves.pop(),
            _ => return,
        }
        if let Err(error) = self.lay_out(tick.assets) {
            tick.fail(error);
        }
    }

    fn draw(&self, frame: &mut Frame) {
        frame.draw(&self.picture);
        let player = ["Black", "White"][self.moves.len() % 2];
        let taken = self.board.prisoners();
        let (black, white) = (taken.by_black, taken.by_white);
        let words = format!("{player} to play\n\nPrisoners\nBlack: {black}\nWhite: {white}");
        frame.text(words).at((182, 10));
    }
}

fn main() -> tilewright::Result {
    App::new("Goban", tilewright::Folder::empty())?
        .fixed_size(264, 171)
        .background(Color::hex(0x3E2731))
        .run(|assets| {
            let (mut goban, board) = (Goban::new(Style::pixel()), Board::new(Size::square(9))?);
            Ok(Table {
                picture: goban.picture(assets.atlas_mut(), &board.diagram())?,
                moves: Vec::new(),
                goban,
                board,
            })
        })
}
