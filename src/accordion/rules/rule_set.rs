//! Accordion and its relatives, as PySolFC has them.

use std::fmt;
use std::str::FromStr;

use serde_with::SerializeDisplay;

use super::card::Card;
use crate::base::{Error, Result};

/// The rules of a game. In all of them, cards match by suit or rank, and gaps close. Prints as, and
/// parses from, its [`name`](Self::name).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, SerializeDisplay)]
#[non_exhaustive]
pub enum RuleSet {
    /// A pile covers a match one or three places to its left. One pile wins.
    #[default]
    Accordion,
    /// Relaxed Accordion: the match may be on either side.
    Relaxed,
    /// 23 Skidoo: the match is two or three places to the left. Two piles win.
    Skidoo,
    /// Accordion's Revenge: the last pile must have a [given card](super::row::Row::last) on top.
    Revenge,
    /// Two matching cards one or three places apart both leave. All must go.
    Bayan,
    /// Push Pin: the one or two cards between two matching cards leave. Two cards win.
    PushPin,
    /// Push Pin, dealt with the queen of hearts first and the king last.
    RoyalMarriage,
}

/// What a move does with its two matching cards.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Effect {
    OneCovers,
    BothLeave,
    BetweenLeave,
}

/// The greater of the two distances at which cards may match.
pub(crate) const FAR: usize = 3;

impl RuleSet {
    /// Every rule set.
    pub const ALL: &[Self] = &[
        Self::Accordion,
        Self::Relaxed,
        Self::Skidoo,
        Self::Revenge,
        Self::Bayan,
        Self::PushPin,
        Self::RoyalMarriage,
    ];

    /// As in `royal-marriage`.
    pub fn name(self) -> &'static str {
        ["accordion", "relaxed", "skidoo", "revenge", "bayan", "pushpin", "royal-marriage"]
            [self as usize]
    }

    /// As in `Royal Marriage`.
    pub fn title(self) -> &'static str {
        [
            "Accordion",
            "Relaxed Accordion",
            "23 Skidoo",
            "Accordion's Revenge",
            "Bayan",
            "Push Pin",
            "Royal Marriage",
        ][self as usize]
    }

    /// Whether a move names a matching pair, right card first, and covers nothing.
    #[inline]
    pub fn has_pairs(self) -> bool {
        self.effect() != Effect::OneCovers
    }

    /// The lesser of the two distances at which cards may match.
    #[inline]
    pub(crate) fn near(self) -> usize {
        if matches!(self, Self::Skidoo | Self::PushPin | Self::RoyalMarriage) { 2 } else { 1 }
    }

    /// Whether a move may go so many piles.
    pub(crate) fn reaches(self, distance: usize) -> bool {
        [self.near(), FAR].contains(&distance)
    }

    #[inline]
    pub(crate) fn effect(self) -> Effect {
        match self {
            Self::Bayan => Effect::BothLeave,
            Self::PushPin | Self::RoyalMarriage => Effect::BetweenLeave,
            _ => Effect::OneCovers,
        }
    }

    /// Whether a pile may move to the right too.
    #[inline]
    pub(crate) fn is_two_way(self) -> bool {
        self == Self::Relaxed
    }

    /// So many piles win. No move can be made among them.
    #[inline]
    pub(crate) fn winning_piles(self) -> usize {
        if self == Self::Bayan { 0 } else { self.near() }
    }

    /// Where a card's match must be, as in `one or three places to the left of`.
    pub(crate) fn reach(self) -> String {
        let side = if self.is_two_way() || self.has_pairs() { "from" } else { "to the left of" };
        format!("{} or three places {side}", ["one", "two"][self.near() - 1])
    }

    /// The rules in two sentences. `last` is the card to end on.
    pub(crate) fn words(self, last: Option<Card>) -> String {
        let (near, side) =
            (self.near(), if self.is_two_way() { "on either side" } else { "to its left" });
        let step = match self.effect() {
            Effect::OneCovers => {
                format!("Put a pile on the one {near} or 3 places {side}, if suit or rank match.")
            }
            Effect::BothLeave => {
                "Take away two cards 1 or 3 places apart, if suit or rank match.".to_owned()
            }
            Effect::BetweenLeave => {
                "Take away the one or two cards between two of a suit or rank.".to_owned()
            }
        };
        let end = match (self.winning_piles(), last) {
            (_, Some(last)) => format!("One pile wins, with {last} on top."),
            (0, _) => "All must go.".to_owned(),
            (1, _) => "One pile wins.".to_owned(),
            _ => format!("Two {} win.", if self.has_pairs() { "cards" } else { "piles" }),
        };
        format!("{step} {end}")
    }
}

impl fmt::Display for RuleSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Case, spaces and punctuation are passed over, and a game's [`title`](RuleSet::title) serves too.
impl FromStr for RuleSet {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let bare = |name: &str| name.replace(|c: char| !c.is_alphanumeric(), "").to_lowercase();
        let named = |rules: &Self| [rules.name(), rules.title()].map(bare).contains(&bare(text));
        Self::ALL.iter().copied().find(named).ok_or_else(|| {
            let names: Vec<_> = Self::ALL.iter().map(|rules| rules.name()).collect();
            Error::unexpected(format!("a game: {}", names.join(", ")), text)
        })
    }
}

/// The rules as a parameter of the searches, which are compiled for plain Accordion and for all the rest.
pub(crate) trait Variant: Copy {
    fn rules(self) -> RuleSet;

    /// The card to end on.
    fn last(self) -> Option<Card>;
}

/// Plain Accordion, known to the compiler.
#[derive(Clone, Copy)]
pub(crate) struct Standard;

impl Variant for Standard {
    #[inline(always)]
    fn rules(self) -> RuleSet {
        RuleSet::Accordion
    }

    #[inline(always)]
    fn last(self) -> Option<Card> {
        None
    }
}

/// Any of the games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Relative {
    pub rules: RuleSet,
    pub last: Option<Card>,
}

impl Variant for Relative {
    #[inline(always)]
    fn rules(self) -> RuleSet {
        self.rules
    }

    #[inline(always)]
    fn last(self) -> Option<Card> {
        self.last
    }
}

/// Evaluates `$body` with `$variant` as the [`Variant`] of `$row`.
macro_rules! by_variant {
    ($row:expr, |$variant:ident| $body:expr) => {
        match $row.variant() {
            $variant if $variant.rules != $crate::accordion::RuleSet::Accordion => $body,
            _ => {
                let $variant = $crate::accordion::rules::rule_set::Standard;
                $body
            }
        }
    };
}
pub(crate) use by_variant;
