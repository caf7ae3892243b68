//! Joining the log's entries into paragraphs, so that they leave room for the picture.

use piecepack_core::{Actor, Viewer};
use piecepack_table::{Picture, Recap, Table, Tint};

use crate::layout;

/// Some steps as one viewer saw them, with the routine ones left out.
#[derive(Debug, Default)]
pub(super) struct Story(Vec<Part>);

/// A run of one seat's steps and the rolls that follow them, after a picture that may be empty.
#[derive(Debug)]
struct Part {
    actor: Actor,
    picture: Picture,
    text: String,
}

impl Story {
    /// The steps after the first `since`, with long runs summed up.
    pub(super) fn of(table: &dyn Table, viewer: Viewer, since: usize) -> Self {
        Self::with_recaps(table, viewer, since, table.recaps(viewer, since))
    }

    /// The whole game, step by step.
    pub(super) fn in_full(table: &dyn Table, viewer: Viewer) -> Self {
        Self::with_recaps(table, viewer, 0, Vec::new())
    }

    fn with_recaps(table: &dyn Table, viewer: Viewer, since: usize, recaps: Vec<Recap>) -> Self {
        let mut recaps = recaps.into_iter().filter(|it| it.is_whole).peekable();
        let mut story = Self::default();
        for (entry, index) in table.log(viewer, since).zip(since..) {
            if let Some(recap) = recaps.next_if(|recap| recap.steps.end == index + 1) {
                story.add(entry.actor, recap.picture, recap.text);
            } else if !entry.routine && recaps.peek().is_none_or(|it| index < it.steps.start) {
                story.add(entry.actor, Picture::new(), entry.text);
            }
        }
        story
    }

    fn add(&mut self, actor: Actor, picture: Picture, text: String) {
        match self.0.last_mut() {
            Some(last) if picture.height() == 0 && [last.actor, Actor::Chance].contains(&actor) => {
                last.text.extend([" ", &text]);
            }
            _ => self.0.push(Part { actor, picture, text }),
        }
    }

    /// A paragraph for each part.
    pub(super) fn page(&self) -> Picture {
        lay_out(self.0.iter().map(|part| (&part.picture, &*part.text)), "\n")
    }

    /// In fewer lines: only a picture starts a new paragraph.
    pub(super) fn dense_page(&self) -> Picture {
        lay_out(self.0.iter().map(|part| (&part.picture, &*part.text)), " ")
    }
}

fn lay_out<'a>(parts: impl Iterator<Item = (&'a Picture, &'a str)>, joint: &str) -> Picture {
    let (mut page, mut texts) = (Picture::new(), Vec::new());
    let flush = |page: &mut Picture, texts: Vec<&str>| {
        if !texts.is_empty() {
            layout::paragraph(page, Tint::Plain, &texts.join(joint));
        }
    };
    for (picture, text) in parts {
        if picture.height() > 0 {
            flush(&mut page, std::mem::take(&mut texts));
            page.append(picture);
        }
        texts.push(text);
    }
    flush(&mut page, texts);
    page
}

#[cfg(test)]
mod tests {
    use piecepack_core::Seat;

    use super::*;

    #[test]
    fn a_run_of_one_seats_steps_and_rolls_is_one_paragraph() {
        let (one, two, chance) = (Seat::ALL[0].into(), Seat::ALL[1].into(), Actor::Chance);
        let mut story = Story::default();
        for (actor, text) in [(chance, "A."), (one, "B."), (two, "C."), (chance, "D!"), (two, "E.")]
        {
            story.add(actor, Picture::new(), text.to_owned());
        }
        assert_eq!(story.page().to_string(), "A.\nB.\nC. D! E.\n");
        assert_eq!(story.dense_page().to_string(), "A. B. C. D! E.\n");
    }
}
