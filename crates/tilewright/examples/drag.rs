//! The ECS: plant the trees where you like, by mouse, finger or pen, and the walker too.

use tilewright::ecs::{self, Animated, Draggable, World};
use tilewright::prelude::*;

struct Garden(World);

impl Game for Garden {
    fn update(&mut self, tick: &mut Tick) {
        ecs::update(&mut self.0, tick);
    }

    fn draw(&self, frame: &mut Frame) {
        ecs::draw(&self.0, frame);
    }
}

fn main() -> tilewright::Result {
    App::new("Drag", assets!("examples/assets"))?
        .fixed_size(160, 90)
        .run(|assets| {
            let mut world = World::new();
            world.spawn((*Sprite::new(assets.cel("grass")?).size((160, 90)),));
            for at in [(10, 8), (60, 20), (110, 40)] {
                let tree = *Sprite::new(assets.cel("tree")?).at(at).sort(Sort::Bottom);
                world.spawn((tree, Draggable));
            }
            let hero = *Sprite::new(assets.cel("hero")?)
                .at((40, 60))
                .sort(Sort::Bottom);
            world.spawn((hero, Draggable, Animated::new(&assets.animation("side")?)));
            Ok(Garden(world))
        })
}
