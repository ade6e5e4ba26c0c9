use std::time::{Duration, Instant};

const ROUNDS: usize = 15;
const TURN: Duration = Duration::from_millis(30);
/// A run of this length gains nothing from warm caches, so the first of a turn counts.
const LONG: Duration = Duration::from_secs(2);

/// The median milliseconds of each contender. They take turns, so that a busy moment of the
/// machine falls on all of them, and each turn starts with a run to warm up.
pub fn medians(contenders: usize, mut run: impl FnMut(usize)) -> Vec<f64> {
    let mut times = vec![Vec::new(); contenders];
    for _ in 0..ROUNDS {
        for (contender, times) in times.iter_mut().enumerate() {
            let warming = Instant::now();
            run(contender);
            if warming.elapsed() > LONG {
                times.push(warming.elapsed());
                continue;
            }
            let turn = Instant::now();
            while turn.elapsed() < TURN {
                let start = Instant::now();
                run(contender);
                times.push(start.elapsed());
            }
        }
    }
    let median = |mut times: Vec<Duration>| {
        times.sort();
        times[times.len() / 2].as_secs_f64() * 1e3
    };
    times.into_iter().map(median).collect()
}

/// Milliseconds to about three digits.
pub fn shown(ms: f64) -> String {
    let decimals = [100.0, 10.0, 1.0]
        .iter()
        .filter(|&&least| ms < least)
        .count();
    format!("{ms:.decimals$}")
}
