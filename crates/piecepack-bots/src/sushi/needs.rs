//! The dishes that a seat still needs, and which dishes on the belt they may be.

use choosy_sushi::{Dish, Square, Variant};
use piecepack_core::{Finite, Set};

use super::chart::ORDER;
use super::knowledge::{Knowledge, Whereabouts};

/// The mean number of looks that it takes to find one dish among so many. The last needs no look.
const LOOKS: [f32; 7] = [0.0, 0.0, 1.0, 5.0 / 3.0, 9.0 / 4.0, 14.0 / 5.0, 10.0 / 3.0];

/// One dish of the order.
#[derive(Clone, Copy, Default)]
pub(super) struct Need {
    /// The dishes that it may be.
    pub(super) leads: Set<Dish>,
    pub(super) count: usize,
    /// The looks that it will take to find, and that it would take with one lead ruled out.
    pub(super) looks: f32,
    pub(super) looks_after_miss: f32,
}

/// What is missing from the seat's tray.
pub(super) struct Needs {
    needs: [Need; ORDER],
    len: usize,
    /// For each lead, the chance that it is the dish needed.
    chances: [f32; Dish::COUNT],
    /// Whether they must be taken in the order listed, as in `easy`.
    pub(super) in_order: bool,
    /// The leads of all the needs, and of those that are not yet found.
    pub(super) leads: Set<Dish>,
    pub(super) doubtful: Set<Dish>,
    /// The looks that it will take to find them all.
    pub(super) looks: f32,
}

impl Needs {
    /// The needs, with all the leads of each equally likely.
    #[inline(always)]
    pub(super) fn new(knowledge: &Knowledge<'_>) -> Self {
        let (view, seat) = (knowledge.view, knowledge.seat);
        let mut needs = Self {
            needs: [Need::default(); ORDER],
            len: 0,
            chances: [0.0; Dish::COUNT],
            in_order: view.variant() == Variant::Easy,
            leads: Set::EMPTY,
            doubtful: Set::EMPTY,
            looks: 0.0,
        };
        for coin in view.order(seat).unwrap_or_default() - view.tray(seat) {
            needs.add(knowledge.could_be(coin.suit(), coin.value()));
        }
        needs
    }

    #[inline(always)]
    fn add(&mut self, leads: Set<Dish>) {
        let count = leads.len();
        let Some(fewer) = count.checked_sub(1) else { return };
        // In `easy` all the needs have the same leads, so each look serves them all.
        let looks = |among: usize| {
            if self.in_order { among.saturating_sub(1) as f32 / count as f32 } else { LOOKS[among] }
        };
        let need = Need { leads, count, looks: looks(count), looks_after_miss: looks(fewer) };
        self.needs[self.len] = need;
        self.len += 1;
        self.looks += need.looks;
        self.leads = self.leads | leads;
        if count > 1 {
            self.doubtful = self.doubtful | leads;
        }
        leads.iter().for_each(|dish| self.chances[dish.index()] = 1.0 / count as f32);
    }

    /// Makes the chances exact. They are so already unless a rival has refused a lead, which makes
    /// it likelier to be this seat's, since no two orders overlap.
    pub(super) fn weigh_refusals(&mut self, knowledge: &Knowledge<'_>) {
        let view = knowledge.view;
        let is_telling = |seat| !(view.refused(seat) & self.doubtful).is_empty();
        if self.in_order || !view.seats().iter().any(is_telling) {
            return;
        }
        let odds = view.odds();
        // The odds know what the seat has forgotten, so those needs must do without them.
        for need in self.needs.iter().filter(|need| (need.leads & view.known()).is_empty()) {
            for dish in need.leads {
                self.chances[dish.index()] = odds.wanted(knowledge.seat, dish) as f32;
            }
        }
    }

    /// Makes a lead less likely, and so the hunt shorter, as far as a rival seems to want it.
    pub(super) fn weigh_reading(&mut self, knowledge: &Knowledge<'_>) {
        let (view, Some(reading)) = (knowledge.view, knowledge.reading) else { return };
        for need in self.needs.iter_mut().filter(|need| need.count > 1) {
            let Some(suit) = need.leads.first().and_then(|dish| view.suit(dish)) else { continue };
            let is_hunting = |&seat: &_| (view.served(seat) & view.dishes_of(suit)).is_empty();
            need.leads.iter().for_each(|dish| self.chances[dish.index()] = 1.0);
            for seat in (view.seats() - Set::of(knowledge.seat)).iter().filter(is_hunting) {
                let dishes = knowledge.on_belt(suit) - view.refused(seat);
                let fit = |dishes: Set<Dish>| {
                    dishes.iter().map(|dish| reading.fit(seat, dish)).sum::<f32>()
                };
                for lead in need.leads {
                    self.chances[lead.index()] *= fit(dishes - Set::of(lead));
                }
            }
            let total: f32 = need.leads.iter().map(|dish| self.chances[dish.index()]).sum();
            let mut chances = [0.0; LOOKS.len()];
            for (lead, chance) in need.leads.iter().zip(&mut chances) {
                self.chances[lead.index()] /= total;
                *chance = self.chances[lead.index()];
            }
            chances.sort_unstable_by(|a, b| b.total_cmp(a));
            let ranks = (1..).map(|rank| (need.count - 1).min(rank) as f32);
            let looks: f32 = ranks.zip(chances).map(|(rank, chance)| rank * chance).sum();
            self.looks += looks - need.looks;
            need.looks_after_miss *= looks / need.looks;
            need.looks = looks;
        }
    }

    pub(super) fn all(&self) -> &[Need] {
        &self.needs[..self.len]
    }

    /// The square of each need's first lead, and then fillers.
    #[inline(always)]
    pub(super) fn first_leads(&self, squares: &Whereabouts) -> [Square; ORDER] {
        std::array::from_fn(|index| squares[self.needs[index].leads.first().map_or(0, Dish::index)])
    }

    /// Those that the seat could put on its tray now.
    pub(super) fn next(&self) -> &[Need] {
        &self.needs[..if self.in_order { self.len.min(1) } else { self.len }]
    }

    #[inline]
    pub(super) fn chance(&self, lead: Dish) -> f32 {
        self.chances[lead.index()]
    }

    /// The mean of something that depends on the square of a need's dish.
    #[inline]
    pub(super) fn mean(
        &self,
        need: &Need,
        squares: &Whereabouts,
        of: impl Fn(Square) -> f32,
    ) -> f32 {
        need.leads.iter().map(|lead| self.chance(lead) * of(squares[lead.index()])).sum()
    }
}
