//! Drawing a position: the phase in hand, and then the seats.

use piecepack_core::text::list;
use piecepack_core::{Actor, Game, Names, Seat, Set};
use textwrap::core::display_width;
use under_the_cupboard::{Auction, Colour, Disc, Item, Phase, Rules, Shield, View};

use super::grid;
use super::wording::{clipped, contents, tint, values};
use crate::games::seat_label::seat_label;
use crate::{Picture, Tint};

pub(super) fn picture(rules: &Rules, view: &View, names: &Names) -> Picture {
    let mut drawing =
        Drawing { picture: Picture::new(), view, names, rounds: rules.options().rounds };
    match view.phase() {
        Phase::Over => {
            // All that is left to show is on the score sheet.
            drawing.picture.line().add(Tint::Strong, "The game is over");
            return drawing.picture;
        }
        Phase::ChoosingDivider | Phase::Stacking { .. } | Phase::Bidding(_) => drawing.auction(),
        _ if view.guest().is_none() => drawing.cupboard(rules.options().will_power),
        _ => drawing.mousehole(),
    }
    drawing.seats();
    drawing.items();
    drawing.picture
}

struct Drawing<'a> {
    picture: Picture,
    view: &'a View,
    names: &'a Names,
    rounds: u8,
}

impl Drawing<'_> {
    fn name(&self, seat: Seat) -> String {
        clipped(self.names.object(seat))
    }

    fn heading(&mut self, phase: &str, role: &str, holder: Option<Seat>) {
        let heading = format!("Round {} of {}: {phase}", self.view.round(), self.rounds);
        let role = holder.map(|seat| format!("   {role}: {}", self.name(seat)));
        self.picture.line().add(Tint::Strong, heading).add(Tint::Plain, role.unwrap_or_default());
        if let Some(seat) = self.view.resting() {
            let rest = format!("   Resting: {}", self.name(seat));
            self.picture.add(Tint::Plain, rest);
        }
    }

    fn auction(&mut self) {
        let view = self.view;
        self.heading("the honey auction", "Divider", view.divider());
        self.picture.line();
        let sale = if let Phase::Bidding(sale) = view.phase() { Some(sale) } else { None };
        for (stack, discs) in view.stacks() {
            let is_on_sale = sale.is_some_and(|sale| sale.stack == stack);
            if is_on_sale {
                self.picture.line().add(Tint::Strong, format_args!("> Stack {stack}  "));
            } else {
                self.picture.line().add(Tint::Plain, format_args!("  Stack {stack}  "));
            }
            if discs.is_empty() {
                let is_gone = sale.is_some_and(|sale| stack < sale.stack);
                self.picture.add(Tint::Faint, if is_gone { "gone" } else { "empty" });
                continue;
            }
            self.picture.add(Tint::Yellow, values(discs));
            self.picture.add(Tint::Plain, format_args!("  ({} honey)", Disc::total(discs)));
            if is_on_sale {
                self.picture.add(Tint::Strong, "  on sale");
            }
        }
        self.picture.line();
        match sale {
            Some(sale) => self.bids(&sale),
            None => {
                self.picture.line().add(Tint::Plain, "Still to stack: ");
                self.picture.add(Tint::Yellow, values(view.discard()));
            }
        }
    }

    fn bids(&mut self, sale: &Auction) {
        let mut text = match sale.high {
            Some(high) => format!("Highest bid: {}, by {}.", high.amount, self.name(high.seat)),
            None => "No bid yet.".to_owned(),
        };
        let passed = self.view.seats() - sale.bidders - sale.buyers;
        for (label, seats) in [("Passed", passed), ("Already bought", sale.buyers)] {
            if !seats.is_empty() {
                text += &format!(" {label}: {}.", self.list(seats));
            }
        }
        self.picture.paragraph(Tint::Plain, &text);
    }

    fn list(&self, seats: Set<Seat>) -> String {
        list(seats.iter().map(|seat| self.name(seat)), "and")
    }

    fn cupboard(&mut self, will_power: u8) {
        let view = self.view;
        self.heading("under the cupboard", "Divider", view.divider());
        let (will, shields) = (view.will(), view.shields());
        let counts = Shield::ALL.map(|shield| format!("{} worth {shield}", shields.count(shield)));
        self.picture.line();
        self.picture.line().add(Tint::Brown, "  ()_()   ").add(Tint::Plain, "Nimskill's will: ");
        self.picture.add(Tint::Strong, will).add(Tint::Plain, format_args!(" of {will_power}"));
        self.picture.line().add(Tint::Brown, "  (o.o)   ").add(Tint::Red, "#".repeat(will.into()));
        self.picture.add(Tint::Faint, ".".repeat(will_power.saturating_sub(will).into()));
        self.picture.line().add(Tint::Brown, "  =\\v/=   ");
        self.picture.add(Tint::Plain, format_args!("Shields face down: {}", list(counts, "and")));
        self.picture.line();
        self.picture.paragraph(Tint::Plain, &self.set());
    }

    /// How far the set has got.
    fn set(&self) -> String {
        let view = self.view;
        let pick = |seat| match view.pick(seat) {
            Some(disc) => format!("{} (the {disc})", self.name(seat)),
            None => self.name(seat),
        };
        let unspent: Vec<String> = view.unspent().map(|(seat, _)| pick(seat)).collect();
        match view.phase() {
            Phase::OutOfHoney { .. } if view.resting().is_some() => {
                "Nobody else holds honey: all but the resting seat flip shields in turn.".into()
            }
            Phase::OutOfHoney { .. } => {
                "Nobody holds honey: the seats flip shields in turn.".into()
            }
            Phase::Picking { .. } if view.picked().is_empty() => "A new set: no picks yet.".into(),
            Phase::Picking { .. } => {
                format!("Picked in secret: {}.", list(view.picked().iter().map(pick), "and"))
            }
            _ if unspent.is_empty() => "Every disc of this set has been spent.".into(),
            _ => format!("Still to spend: {}.", unspent.join(", then ")),
        }
    }

    fn mousehole(&mut self) {
        let view = self.view;
        self.heading("the mousehole", "Guest", view.guest());
        grid::draw(&mut self.picture, view);
        let Some(cell) = view.guest_cell() else { return };
        let (stash, tile) = (view.stash(), view.grid().tile(cell));
        self.picture.line();
        self.picture.line().add(Tint::Plain, format_args!("The Guest is on {cell}, a {tile} tile"));
        match view.phase() {
            Phase::Moving { dice, .. } => {
                self.picture.add(Tint::Plain, ", and rolled ");
                self.picture.add(Tint::Strong, format_args!("[{}] [{}]", dice.low(), dice.high()))
            }
            _ => self.picture.add(Tint::Plain, "."),
        };
        let worth = view.stash_points();
        self.picture.line().add(Tint::Plain, "Stash at risk: ").add(Tint::Strong, contents(stash));
        if worth > 0 {
            self.picture.add(Tint::Plain, format_args!(", worth {worth}"));
        }
    }

    fn seats(&mut self) {
        let view = self.view;
        let name = |seat| seat_label(clipped(self.names.subject(seat)), seat);
        let widths = view.seats().iter().map(|seat| display_width(&name(seat)));
        let width = widths.max().unwrap_or_default();
        let header = format!("  {:width$}  colour  cash  cubes  elephants   score  ", "");
        self.picture.line();
        self.picture.line().add(Tint::Faint, &header).add(Tint::Faint, "honey");
        for (seat, colour) in view.seats().iter().zip(Colour::ALL) {
            let (name, holdings) = (name(seat), view.holdings(seat));
            let acts = view.to_act() == Some(Actor::Seat(seat));
            let (emphasis, arrow) = if acts { (Tint::Strong, '>') } else { (Tint::Plain, ' ') };
            let padding = width - display_width(&name);
            self.picture.line().add(emphasis, format_args!("{arrow} {name}{:padding$}", ""));
            self.picture.add(tint(colour), format_args!("  {colour:6}"));
            let (cubes, elephants) =
                (holdings.winnings.nectar.total(), holdings.winnings.elephants);
            let (cash, score) = (holdings.cash, view.score(seat).total());
            self.picture
                .add(Tint::Plain, format_args!("{cash:6}{cubes:7}{elephants:11}{score:8}  "));
            let hand = values(holdings.hand);
            for (at, discs) in
                textwrap::wrap(&hand, Picture::WIDTH - header.len()).iter().enumerate()
            {
                if at > 0 {
                    self.picture.line().add(Tint::Plain, " ".repeat(header.len()));
                }
                self.picture.add(Tint::Yellow, discs);
            }
        }
    }

    /// Unowned items matter only in the mousehole, where a cube's colour says which is at stake.
    fn items(&mut self) {
        const LABEL: &str = "Magic items:";
        let is_at_stake = !self.view.grid().cubes().is_empty();
        let mut column = 0;
        for item in Item::ALL {
            let owner = self.view.item_owner(item).map(|seat| format!(" ({})", self.name(seat)));
            if owner.is_none() && !is_at_stake {
                continue;
            }
            let entry = format!("  {} {item}{}", item.colour(), owner.unwrap_or_default());
            if column == 0 || column + display_width(&entry) > Picture::WIDTH {
                let label = if column == 0 { LABEL } else { "" };
                self.picture.line().add(Tint::Faint, format_args!("{label:0$}", LABEL.len()));
                column = LABEL.len();
            }
            column += display_width(&entry);
            self.picture.add(tint(item.colour()), entry);
        }
    }
}
