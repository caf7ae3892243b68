//! A paragraph of rules, written once for the screen and for paper.

#![cfg_attr(
    not(all(feature = "choosy-sushi", feature = "under-the-cupboard")),
    expect(dead_code, reason = "neither game uses every kind of sentence")
)]

use std::fmt;

use askama::Template;

/// It displays as the text for a screen. [`html`](Self::html) is the text for a printed kit.
#[derive(Default)]
pub(super) struct Passage(Vec<Sentence>);

struct Sentence {
    text: String,
    role: Role,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Rule,
    HouseRule,
    OnScreen,
    OnPaper,
}

#[derive(Template)]
#[template(path = "kit/passage.html")]
struct Printed<'a> {
    sentences: &'a [Sentence],
}

impl Passage {
    pub(super) fn new(text: impl Into<String>) -> Self {
        Self::default().then(text)
    }

    pub(super) fn then(self, text: impl Into<String>) -> Self {
        self.add(Role::Rule, text)
    }

    pub(super) fn house_rule(self, text: impl Into<String>) -> Self {
        self.add(Role::HouseRule, text)
    }

    /// Adds a house rule only if it is in force.
    pub(super) fn house_rule_if(self, is_in_force: bool, text: impl Into<String>) -> Self {
        if is_in_force { self.house_rule(text) } else { self }
    }

    /// Adds a rule whose wording follows an option, marked as a house rule if that has been changed.
    pub(super) fn marked_if(self, is_changed: bool, text: impl Into<String>) -> Self {
        if is_changed { self.house_rule(text) } else { self.then(text) }
    }

    /// Adds what makes sense only at a screen, such as how to type a choice.
    pub(super) fn on_screen(self, text: impl Into<String>) -> Self {
        self.add(Role::OnScreen, text)
    }

    /// Adds what the program does for its players, and people with a kit must do themselves.
    pub(super) fn on_paper(self, text: impl Into<String>) -> Self {
        self.add(Role::OnPaper, text)
    }

    fn add(mut self, role: Role, text: impl Into<String>) -> Self {
        self.0.push(Sentence { text: text.into(), role });
        self
    }

    pub(super) fn html(&self) -> String {
        Printed { sentences: &self.0 }.to_string()
    }
}

impl fmt::Display for Passage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = self.0.iter().filter_map(|Sentence { text, role }| match role {
            Role::Rule | Role::OnScreen => Some(text.clone()),
            Role::HouseRule => Some(format!("House rule: {text}")),
            Role::OnPaper => None,
        });
        f.write_str(&shown.collect::<Vec<_>>().join(" "))
    }
}
