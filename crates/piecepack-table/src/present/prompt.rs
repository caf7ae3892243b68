//! Putting a decision to a player.

/// A decision, in words.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Prompt {
    /// What is being decided.
    pub question: String,
    /// What can be typed, with like actions grouped.
    pub choices: Vec<Choice>,
    /// The rule for this decision, in a paragraph.
    pub rule: String,
    /// Whether this is one of a run of placings, all with one verb, that a player may hand over.
    pub placing: bool,
}

/// One kind of answer to a [`Prompt`].
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// What to type, such as `repair CORNER TILE`.
    pub form: String,
    /// What it does, and what may stand for the capitals.
    pub meaning: String,
}

impl Prompt {
    /// A question and its rule, with no choices yet.
    pub fn new(question: impl Into<String>, rule: impl Into<String>) -> Self {
        Self { question: question.into(), choices: Vec::new(), rule: rule.into(), placing: false }
    }

    /// Adds a [`Choice`].
    #[must_use]
    pub fn choice(mut self, form: impl Into<String>, meaning: impl Into<String>) -> Self {
        self.choices.push(Choice { form: form.into(), meaning: meaning.into() });
        self
    }

    /// Marks this as one of a run of placings.
    #[must_use]
    pub fn placing(self) -> Self {
        Self { placing: true, ..self }
    }
}
