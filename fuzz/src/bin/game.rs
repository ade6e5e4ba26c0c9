//! What a game reads: replays, key bindings, the save file, and the state that Delve keeps in one.

#![no_main]

use serde_json::Value;
use tilewright::{Actions, App, Assets, Frame, Game, Replay, Source, Tick};
use tilewright_delve::rules::{Deed, Plans, Quest, Side};

thread_local! {
    static PLANS: Plans = Assets::load(tilewright::assets!("../games/delve/assets", embedded))
        .and_then(|assets| Plans::load(&assets))
        .unwrap();
}

struct Idle;

impl Game for Idle {
    fn update(&mut self, _: &mut Tick) {}

    fn draw(&self, _: &mut Frame) {}
}

fn app() -> App {
    App::with_assets("", Assets::new().unwrap()).saves("a", 2)
}

fn play(replay: Replay) {
    let text = replay.to_string();
    assert_eq!(
        Replay::parse(&Source::new("back", &text)).expect(&text),
        replay
    );
    if let Ok(mut driver) = app().cue(replay, |_| Ok(Idle)) {
        _ = driver.run_to(30);
    }
}

fn delve(mut quest: Quest) {
    let steps = [Side::Left, Side::Up, Side::Right, Side::Down].map(Deed::Step);
    for deed in steps
        .into_iter()
        .chain([Deed::Launch, Deed::Drink, Deed::Wait])
    {
        PLANS.with(|plans| quest.act(plans, deed)).unwrap();
    }
    let saved = serde_json::to_string(&quest).unwrap();
    serde_json::from_str::<Quest>(&saved)
        .unwrap()
        .resumed()
        .expect(&saved);
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let source = Source::new("a", text);
    if text.contains("tilewright_save") {
        _ = app().resume(text, |setup| {
            Ok(setup.resume(Ok::<Value, _>).map_or(Idle, |_| Idle))
        });
    } else if let Ok(quest) = serde_json::from_str::<Quest>(text) {
        _ = quest.resumed().map(delve);
    } else if let Ok(replay) = Replay::parse(&source) {
        play(replay);
    } else {
        _ = Actions::default().rebind(&source);
    }
});
