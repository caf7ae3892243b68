//! Rough chances of winning, from the turns that each seat needs to fill its tray.

use super::chart::ORDER;
use crate::extremes::least;

/// The turns that pass for each turn of a tour, as the rivals get in the way.
const FRICTION: f32 = 1.15;
/// How far either side of its estimate a tray may be filled, over the estimate's square root.
const SPREAD: f32 = 1.6;

/// With this many turns left after every tray is full, a draw is too unlikely to count.
const ENDLESS: usize = 200;

/// The chances of seats, in order of play, that start to roll for a delivery after about so many
/// `turns`, and then make it with the chance `delivery` each turn. After `left` turns in all,
/// nobody wins. With all trays full it is exact.
pub(super) fn race(turns: &[f32], delivery: f32, mut left: usize) -> [f32; ORDER] {
    // For each seat: the chance that it is still collecting, and that it is rolling in vain.
    let (mut collecting, mut rolling) = ([1.0_f32; ORDER], [0.0_f32; ORDER]);
    let mut ramps = [(0.0, 0.0); ORDER];
    for (ramp, turns) in ramps.iter_mut().zip(turns) {
        let turns = FRICTION * turns.max(0.0);
        let spread = least(SPREAD * turns.sqrt(), turns);
        *ramp = (turns + spread, 1.0 / (2.0 * spread + 1.0));
    }
    let (mut wins, mut round) = ([0.0; ORDER], 0.0);
    loop {
        let mut this_round = [0.0; ORDER];
        for (seat, &(latest, slope)) in ramps.iter().enumerate().take(turns.len().min(left)) {
            let still = ((latest - round) * slope).clamp(0.0, 1.0);
            rolling[seat] += collecting[seat] - still;
            collecting[seat] = still;
            let others = (0..turns.len()).filter(|&other| other != seat);
            let unbeaten: f32 = others.map(|other| collecting[other] + rolling[other]).product();
            this_round[seat] = delivery * rolling[seat] * unbeaten;
            rolling[seat] *= 1.0 - delivery;
        }
        // Once everyone rolls, each round repeats the last on a smaller scale.
        left = left.saturating_sub(turns.len());
        let is_last = left > ENDLESS && ramps.iter().all(|&(latest, _)| latest <= round);
        let all_miss: f32 = turns.iter().map(|_| 1.0 - delivery).product();
        let repeats = if is_last { 1.0 / (1.0 - all_miss) } else { 1.0 };
        wins.iter_mut().zip(this_round).for_each(|(win, more)| *win += repeats * more);
        if is_last || left == 0 {
            return wins;
        }
        round += 1.0;
    }
}

#[cfg(test)]
mod tests {
    use super::race;

    #[test]
    fn a_race_counts_no_win_after_the_turn_limit() {
        let wins = |left| race(&[0.0, 0.0], 0.5, left);
        assert_eq!([0, 1, 3].map(wins), [[0.0; 4], [0.5, 0.0, 0.0, 0.0], [0.625, 0.25, 0.0, 0.0]]);
        for left in [150, 10_000] {
            assert!((wins(left)[0] - 2.0 / 3.0).abs() < 1e-5);
        }
    }
}
