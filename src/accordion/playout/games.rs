//! Many greedy games at once, one in each lane of a vector.
//!
//! Every move takes one pile away, so the games stay in step, and a pass along the row scores the
//! moves of all of them without a branch. A playout proves nothing: its line is replayed.

use super::lanes::{self, Lanes, Work};
use super::weights::{PLACES, REACHES, RIGHT_END, WEIGHTS};
use crate::accordion::rules::card::{Card, RANK_BITS};
use crate::accordion::rules::row::DECK;
use crate::accordion::rules::step::Step;
use crate::base::kernel::Kernel;

/// The games in a block: a whole number of vectors of every width.
pub(crate) const GAMES: usize = 64;

/// Playouts stop at this many piles, where an exact search is worth its cost.
pub(crate) const PILES_LEFT: usize = 8;

/// In place of a move, in a game that has none, or none that is worth scoring.
const STUCK: i8 = -1;

/// One number for each game.
type ByGame = [i8; GAMES];

/// Games with the same number of piles.
#[repr(align(64))]
pub(crate) struct Playouts {
    ranks: [ByGame; DECK],
    suits: [ByGame; DECK],
    biases: [ByGame; DECK],
    /// By the number of piles that the move leaves.
    steps: [ByGame; DECK],
    piles: usize,
    games: usize,
}

impl Playouts {
    pub fn new(piles: usize) -> Box<Self> {
        let blank = [[0; GAMES]; DECK];
        Box::new(Self { ranks: blank, suits: blank, biases: blank, steps: blank, piles, games: 0 })
    }

    pub fn clear(&mut self) {
        self.games = 0;
    }

    /// Adds a game. `deck` is its row, and then the cards that are not in it. `biases` adds to the
    /// score for covering each card, which makes one playout of a row differ from another.
    pub fn push(&mut self, deck: &[Card; DECK], biases: &[i8; DECK]) {
        let game = self.games;
        assert!(game < GAMES);
        for (place, card) in deck.iter().enumerate() {
            self.ranks[place][game] = (card.code() & RANK_BITS) as i8;
            self.suits[place][game] = (card.code() >> 4) as i8;
            self.biases[place][game] = biases[place];
        }
        self.games += 1;
    }

    /// Plays every game down to [`PILES_LEFT`].
    pub fn play(&mut self, kernel: Kernel) {
        lanes::run(kernel, self);
    }

    /// The piles that a game was left with, unless it got stuck.
    pub fn ending(&self, game: usize) -> Option<[Card; PILES_LEFT]> {
        let code = |place: usize| self.suits[place][game] << 4 | self.ranks[place][game];
        let card = |place| Card::from_code(code(place) as u8);
        (self.steps[PILES_LEFT][game] != STUCK).then(|| std::array::from_fn(card))
    }

    /// The moves of a game that has an [ending](Self::ending).
    pub fn line(&self, game: usize) -> impl Iterator<Item = Step> {
        self.steps[PILES_LEFT..self.piles].iter().rev().map(move |step| Step(step[game] as u8))
    }
}

impl Work for &mut Playouts {
    #[inline(always)]
    fn run<V: Lanes>(self) {
        let mut games = Games::<V>::new();
        for first in (0..self.games).step_by(V::WIDTH) {
            games.load(self, first);
            let mut stuck = V::splat(0).equals(V::splat(1));
            for piles in (PILES_LEFT + 1..=self.piles).rev() {
                games.link(piles);
                let step = games.choose(piles);
                games.play(piles, step);
                stuck = V::either(stuck, step.equals(V::splat(STUCK)));
                let step = V::select(stuck, V::splat(STUCK), step);
                step.store(&mut self.steps[piles - 1][first..]);
            }
            for (place, pile) in games.row[..PILES_LEFT].iter().enumerate() {
                pile.rank.store(&mut self.ranks[place][first..]);
                pile.suit.store(&mut self.suits[place][first..]);
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Pile<V> {
    rank: V,
    suit: V,
    /// How good it is to cover this card.
    cover_score: V,
}

impl<V: Lanes> Pile<V> {
    #[inline(always)]
    fn select(mask: V::Mask, yes: &Self, no: &Self) -> Self {
        Self {
            rank: V::select(mask, yes.rank, no.rank),
            suit: V::select(mask, yes.suit, no.suit),
            cover_score: V::select(mask, yes.cover_score, no.cover_score),
        }
    }
}

/// What the covering of a card adds to the scores for covering others.
struct Removal<V> {
    rank: V,
    suit: V,
    for_suit: V,
}

impl<V: Lanes> Removal<V> {
    #[inline(always)]
    fn apply(&self, pile: &mut Pile<V>) {
        let for_rank = V::splat(WEIGHTS.rank_removed).only(pile.rank.equals(self.rank));
        pile.cover_score =
            pile.cover_score.plus(for_rank).plus(self.for_suit.only(pile.suit.equals(self.suit)));
    }
}

/// The furthest that scoring a move looks to the right of its target.
const LOOKAHEAD: usize = REACHES[REACHES.len() - 1];

/// One vector's worth of games.
struct Games<V> {
    row: [Pile<V>; DECK + LOOKAHEAD],
    /// For each pile and reach: the weight of an open move if it matches the pile that far to its
    /// left, else zero.
    links: [[V; REACHES.len()]; DECK + LOOKAHEAD],
    suit_counts: [V; 4],
}

impl<V: Lanes> Games<V> {
    #[inline(always)]
    fn new() -> Self {
        let zero = V::splat(0);
        Self {
            row: [Pile { rank: zero, suit: zero, cover_score: zero }; DECK + LOOKAHEAD],
            links: [[zero; REACHES.len()]; DECK + LOOKAHEAD],
            suit_counts: [zero; 4],
        }
    }

    #[inline(always)]
    fn load(&mut self, block: &Playouts, first: usize) {
        for (place, pile) in self.row[..DECK].iter_mut().enumerate() {
            pile.rank = V::load(&block.ranks[place][first..]);
            pile.suit = V::load(&block.suits[place][first..]);
            pile.cover_score = V::load(&block.biases[place][first..]);
        }
        self.suit_counts = [V::splat(13); 4];
        for absent in block.piles..DECK {
            let removal = self.remove(self.row[absent].rank, self.row[absent].suit);
            for pile in &mut self.row[..block.piles] {
                removal.apply(pile);
            }
        }
    }

    /// Counts a card as gone.
    #[inline(always)]
    fn remove(&mut self, rank: V, suit: V) -> Removal<V> {
        let (mut left, mut for_suit) = (V::splat(0), V::splat(0));
        for (count, which) in self.suit_counts.iter_mut().zip(0..) {
            let is = suit.equals(V::splat(which));
            *count = count.minus(V::splat(1).only(is));
            left = V::select(is, *count, left);
        }
        for (weight, count) in WEIGHTS.suit_removed.into_iter().zip(1..) {
            for_suit = V::select(left.equals(V::splat(count)), V::splat(weight), for_suit);
        }
        Removal { rank, suit, for_suit }
    }

    #[inline(always)]
    fn link(&mut self, piles: usize) {
        let mut weights = [[V::splat(0); REACHES.len()]; 2];
        for (weight, value) in
            weights.as_flattened_mut().iter_mut().zip(WEIGHTS.open_move.as_flattened())
        {
            *weight = V::splat(*value);
        }
        for place in 1..piles.min(DECK) {
            let (pile, weights) =
                (self.row[place], &weights[usize::from(place + RIGHT_END >= piles)]);
            for (which, reach) in REACHES.into_iter().enumerate() {
                if let Some(left) = place.checked_sub(reach) {
                    let other = &self.row[left];
                    let same =
                        V::either(pile.rank.equals(other.rank), pile.suit.equals(other.suit));
                    self.links[place][which] = weights[which].only(same);
                }
            }
        }
        self.links[piles..piles + LOOKAHEAD - 1].fill([V::splat(0); REACHES.len()]);
    }

    /// Scores each move by the card that it covers, its place, and the moves that it opens and
    /// closes. `at[n][reach]` below is the link of the pile `n` places right of the target.
    #[inline(always)]
    fn choose(&self, piles: usize) -> V {
        let [one, two, three, four, six] = [0, 1, 2, 3, 4];
        let zero = V::splat(0);
        let (mut best_score, mut best_step) = (V::splat(i8::MIN), V::splat(STUCK));
        let (row, kinds, places) = (&self.row, WEIGHTS.kinds(piles), &PLACES[piles]);
        let end = &row[piles - WEIGHTS.rank_at_end.len()..piles];
        let last_rank = row[piles - 1].rank;
        for target in 0..piles.min(DECK) - 1 {
            let (at, covered) = (&self.links[target..=target + LOOKAHEAD], &row[target]);
            let mut shared = covered.cover_score.plus(at[3][four]);
            for (pile, weight) in end.iter().rev().zip(WEIGHTS.rank_at_end) {
                shared = shared.minus(V::splat(weight).only(covered.rank.equals(pile.rank)));
            }
            let closed = at[0][one].plus(at[0][three]).plus(at[1][one]).plus(at[3][three]);
            shared = shared.minus(closed);

            let opened = at[1][two].plus(at[1][four]).plus(at[2][four]);
            let near = opened.minus(at[1][three].plus(at[2][three]));
            let opened =
                (at[3][two].plus(at[4][two]).plus(at[3][six])).plus(at[5][four].plus(at[6][four]));
            let far =
                opened.minus(at[3][one].plus(at[4][three]).plus(at[5][three].plus(at[6][three])));

            for (kind, (change, link)) in
                [(near, at[1][one]), (far, at[3][three])].into_iter().enumerate()
            {
                let step = Step::new(target, kind == 1);
                let of_last_rank = row[target + 1 + 2 * kind].rank.equals(last_rank);
                let score = (change.plus(V::splat(places[target][kind])))
                    .plus(V::splat(kinds[kind].last_rank).only(of_last_rank))
                    .plus(shared);
                let better = V::both(link.exceeds(zero), score.exceeds(best_score));
                best_score = V::select(better, score, best_score);
                best_step = V::select(better, V::splat(step.0 as i8), best_step);
            }
        }
        best_step
    }

    #[inline(always)]
    fn play(&mut self, piles: usize, step: V) {
        let (zero, two) = (V::splat(0), V::splat(2));
        // `ahead` is the step less that of the near move onto the place at hand.
        let (mut ahead, mut rank, mut suit) = (step, zero, zero);
        let mut moved = [zero.exceeds(zero); 3];
        for place in 0..piles.min(DECK) - 1 {
            let (near, far) = (ahead.equals(zero), ahead.equals(V::splat(1)));
            let here = self.row[place];
            rank = V::select(V::either(near, far), here.rank, rank);
            suit = V::select(V::either(near, far), here.suit, suit);
            // The gap closes from a near move's target on, and from a far move's source on.
            let closing = V::either(moved[0], near);
            moved = [V::either(closing, moved[1]), moved[2], far];
            let stays = Pile::select(closing, &self.row[place + 1], &here);
            self.row[place] = Pile::select(far, &self.row[place + 3], &stays);
            ahead = ahead.minus(two);
        }
        let removal = self.remove(rank, suit);
        for pile in &mut self.row[..piles - 1] {
            removal.apply(pile);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::accordion::Row;

    /// Checks the links that a block's first game has before its first move.
    struct LinksOf<'a>(&'a Playouts, &'a [Card]);

    impl Work for LinksOf<'_> {
        #[inline(always)]
        fn run<V: Lanes>(self) {
            let (Self(block, cards), mut games) = (self, Games::<V>::new());
            games.load(block, 0);
            games.link(cards.len());
            for (place, card) in cards.iter().enumerate() {
                let weights = WEIGHTS.open_move[usize::from(cards.len() - place <= RIGHT_END)];
                for (which, reach) in REACHES.into_iter().enumerate() {
                    let linked = place >= reach && card.matches(cards[place - reach]);
                    let mut found = [0; GAMES];
                    games.links[place][which].store(&mut found);
                    assert_eq!(found[0], weights[which] * i8::from(linked), "{cards:?} {place}");
                }
            }
        }
    }

    /// A wrong link would only make the playouts win less often, which no verdict shows.
    #[test]
    fn links_join_just_the_cards_that_match() {
        for piles in PILES_LEFT + 1..=DECK {
            let (deal, mut block) = (Row::seeded(9, piles as u64), Playouts::new(piles));
            block.push(deal.cards().try_into().unwrap(), &[0; DECK]);
            for kernel in Kernel::available() {
                lanes::run(kernel, LinksOf(&block, &deal.cards()[..piles]));
            }
        }
    }

    #[test]
    fn every_kernel_plays_by_the_plain_rules() {
        let deals: Vec<_> = (0..GAMES as u64).map(|index| Row::seeded(6, index)).collect();
        for kernel in Kernel::available() {
            let mut ended = 0;
            for piles in PILES_LEFT + 1..=DECK {
                let mut block = Playouts::new(piles);
                for deal in &deals {
                    block.push(deal.cards().try_into().unwrap(), &[0; DECK]);
                }
                block.play(kernel);
                for (game, deal) in deals.iter().enumerate() {
                    let Some(ending) = block.ending(game) else { continue };
                    let play = |row: Row, step| row.play(row.name(step)).unwrap();
                    let row = block.line(game).fold(deal.first(piles).unwrap(), play);
                    assert_eq!(row.cards(), ending, "{kernel}");
                    ended += 1;
                }
            }
            assert!(ended > 1000, "{kernel}: {ended}");
        }
    }
}
