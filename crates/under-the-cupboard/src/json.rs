//! A view as it serializes.

use piecepack_core::{Seat, Set};
use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use crate::{Colour, Disc, Holdings, Score, Stack, View};

impl Serialize for View {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Player {
            seat: Seat,
            colour: Option<Colour>,
            #[serde(flatten)]
            holdings: Holdings,
            picked: bool,
            pick: Option<Disc>,
            score: Score,
        }
        #[derive(Serialize)]
        struct Lot {
            stack: Stack,
            discs: Set<Disc>,
        }
        let player = |seat| Player {
            seat,
            colour: Colour::of(seat),
            holdings: self.holdings(seat),
            picked: self.picked().contains(seat),
            pick: self.pick(seat),
            score: self.score(seat),
        };
        let seats: Vec<_> = self.seats().iter().map(player).collect();
        let stacks: Vec<_> = self.stacks().map(|(stack, discs)| Lot { stack, discs }).collect();

        let mut fields = serializer.serialize_struct("View", 15)?;
        fields.serialize_field("viewer", &self.viewer())?;
        fields.serialize_field("round", &self.round())?;
        fields.serialize_field("phase", &self.phase())?;
        fields.serialize_field("divider", &self.divider())?;
        fields.serialize_field("guest", &self.guest())?;
        fields.serialize_field("seats", &seats)?;
        fields.serialize_field("discard", &self.discard())?;
        fields.serialize_field("stacks", &stacks)?;
        fields.serialize_field("will", &self.will())?;
        fields.serialize_field("shields", &self.shields())?;
        fields.serialize_field("bank", &self.bank())?;
        fields.serialize_field("unowned_elephants", &self.unowned_elephants())?;
        fields.serialize_field("grid", self.grid())?;
        fields.serialize_field("targets", &self.targets())?;
        fields.serialize_field("stash", &self.stash())?;
        fields.end()
    }
}
