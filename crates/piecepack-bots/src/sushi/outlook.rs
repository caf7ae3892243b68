//! Each seat's chance of winning, at the start of a turn.
//!
//! A [`race`] gives rough chances, as if no seat could block another. The [`Network`] then scales
//! each seat's, from how it and its strongest rival stand.

use choosy_sushi::{Delivery, Rules, State, Variant, View};
use piecepack_core::{Finite, Game, Seat, Viewer};

use super::chart::{Chart, FACES, ORDER};
use super::guide::SushiGuide;
use super::inputs::{INPUTS, SETTING};
use super::network::Network;
use super::patience::round;
use super::prospect::Prospect;
use super::race::race;
use crate::Chances;

/// Added to each rough chance, since the network could not scale up a chance of 0.
const DOUBT: f32 = 0.01;
/// Rounds after this many are all alike.
const LATE_ROUND: f32 = 32.0;

/// All that the chances depend on.
#[derive(Debug, Clone)]
pub struct Outlook {
    /// What the network is told for each seat. Only the first `open` are asked about.
    inputs: [[f32; INPUTS]; Seat::COUNT],
    /// How many seats play, or 0 if all trays are full and the rough chances are exact.
    open: usize,
    rough: Chances,
}

impl Outlook {
    /// The outlook in a state at the start of a turn.
    pub fn new(guide: &SushiGuide, rules: &Rules, state: &State) -> Self {
        let table = rules.view(state, Viewer::Table);
        let (chart, seats) = (Chart::of(rules, table.belt()), table.seats());
        let mut prospects = [Prospect::default(); Seat::COUNT];
        for seat in seats {
            let view = rules.view(state, seat.into());
            prospects[seat.index()] = Prospect::new(guide, &chart, &view).unwrap_or_default();
        }
        let rough = rough_chances(rules, &table, &prospects);
        let mut inputs = [[0.0; INPUTS]; Seat::COUNT];
        for own in 0..seats.len() {
            let rivals = (0..seats.len()).filter(|&other| other != own);
            let rival = rivals.max_by(|&a, &b| rough[a].total_cmp(&rough[b])).unwrap_or(own);
            let setting = setting(rules, &table, &chart, rough[own], rough[rival]);
            let parts = [&setting[..], &prospects[own].measures, &prospects[rival].measures];
            inputs[own].iter_mut().zip(parts.into_iter().flatten()).for_each(|(to, it)| *to = *it);
        }
        let is_exact = seats.iter().all(|seat| table.served(seat).len() == ORDER);
        Self { inputs, open: if is_exact { 0 } else { seats.len() }, rough }
    }

    /// What the network is asked, in seat order.
    pub fn inputs(&self) -> &[[f32; INPUTS]] {
        &self.inputs[..self.open]
    }

    /// Each seat's chance of winning. The network leaves the chance of a draw as it is.
    pub fn chances(&self, network: &Network) -> Chances {
        if self.open == 0 {
            return self.rough;
        }
        let mut odds = [0.0; Seat::COUNT];
        for (seat, inputs) in self.inputs().iter().enumerate() {
            odds[seat] = (self.rough[seat] + DOUBT) * network.factor(inputs);
        }
        let scale = self.rough.iter().sum::<f32>() / odds.iter().sum::<f32>();
        odds.map(|odds| odds * scale)
    }
}

fn setting(
    rules: &Rules,
    table: &View,
    chart: &Chart,
    own: f32,
    rival: f32,
) -> [f32; SETTING.len()] {
    let options = rules.options();
    [
        1.0,
        own,
        rival,
        (round(table) as f32 / LATE_ROUND).min(1.0),
        chart.typical() / 4.0,
        f32::from(rules.players() == 3),
        f32::from(rules.players() == 4),
        f32::from(options.variant == Variant::Easy),
        f32::from(options.variant == Variant::Hard),
        f32::from(options.delivery == Delivery::Sure),
        f32::from(!options.repeat_repair),
    ]
}

fn rough_chances(rules: &Rules, table: &View, prospects: &[Prospect]) -> Chances {
    let (players, first) = (rules.players(), table.seat().index());
    let turns: [f32; ORDER] = std::array::from_fn(|at| prospects[(first + at) % players].turns);
    let left = rules.options().turn_limit.saturating_sub(table.turns());
    let wins = race(&turns[..players], delivery_chance(rules), left as usize);
    let mut chances = [0.0; Seat::COUNT];
    (0..players).for_each(|at| chances[(first + at) % players] = wins[at]);
    chances
}

/// The chance that one roll delivers a full tray.
pub fn delivery_chance(rules: &Rules) -> f32 {
    match (rules.options().delivery, rules.options().variant) {
        (Delivery::Sure, _) => 1.0,
        (_, Variant::Easy) => ORDER as f32 / FACES,
        _ => 1.0 / FACES,
    }
}
