//! The parts of a proof: sets of positions that no play leaves, but for those that are ruled out.
//!
//! A search that has proved something keeps only a [`Claim`]: its ends, and the potentials that it
//! learnt. If a certificate is wanted, the set is then listed by one more search. That is smaller than
//! the first, since it has all the potentials from its first layer on, and folds by symmetry.

use std::marker::PhantomData;

use crate::base::{Error, Limits, Result, Room};
use crate::engine::layered::{self, AT_REST, Search};
use crate::engine::pagoda::{ByRegion, Learner, Rules, Word, fold, tabulate, weights};
use crate::peg::{Hole, Position, Symmetry};

/// That none of `from` reaches one of `to`, and why. Each list's positions have equally many pegs.
pub struct Claim<'a> {
    pub from: Vec<u128>,
    pub to: Vec<u128>,
    /// The holes in which `to` may have pegs too.
    pub free: u128,
    pub ground: Grounds<'a>,
}

pub enum Grounds<'a> {
    /// Earlier claims rule out each successor of `from`.
    Successors,
    /// A pagoda function.
    Weights(weights::Pagoda),
    /// An exhaustive search, which may have had potentials for its one target.
    Search(Option<Box<Learner<'a>>>),
}

/// A lower bound on the moves, in place of the claim that there is no way at all.
#[derive(Clone)]
pub struct Fewest {
    pub moves: u8,
    /// Disjoint Merson regions.
    pub regions: Vec<Position>,
}

/// A claim with all that a checker needs. `docs/proofs.md` has the meaning of each part.
#[derive(Clone, Default)]
pub struct Lemma {
    pub from: Vec<Position>,
    pub to: Vec<Position>,
    pub fewest: Option<Fewest>,
    pub windows: Vec<Vec<Hole>>,
    /// For each potential, a table for each window.
    pub potentials: Vec<Vec<Vec<i32>>>,
    pub symmetries: Vec<Symmetry>,
    pub members: Vec<Position>,
    /// With `fewest`, the moves that each member takes at least.
    pub bounds: Vec<u8>,
}

impl Claim<'_> {
    /// Takes what it will fill of a file from `room`.
    pub fn lemma(
        self,
        rules: &Rules,
        fewest: Option<Fewest>,
        room: &mut Room,
        limits: &Limits,
    ) -> Result<Lemma> {
        let free = rules.position(self.free);
        let lemma = self.closure(rules, (fewest, false), room, limits)?;
        if lemma.members.iter().any(|member| lemma.to.contains(&Position(member.0 & !free.0))) {
            return Err(match lemma.fewest {
                Some(_) => Error::input("a solution has fewer moves than those"),
                None => Error::internal("a goal that was ruled out has been reached"),
            });
        }
        let entries = lemma.potentials.iter().flatten().map(Vec::len).sum::<usize>();
        room.take(
            entries * "-32768,".len() + (1 + lemma.symmetries.len()) * rules.holes.len() * 80,
        )?;
        Ok(lemma)
    }

    /// The same, whether or not it is true. If it is not, a goal is among the members. Those `in_flight` are in the middle
    /// of a move, and may be among them twice.
    pub fn closure(
        self,
        rules: &Rules,
        (fewest, in_flight): (Option<Fewest>, bool),
        room: &mut Room,
        limits: &Limits,
    ) -> Result<Lemma> {
        let positions = |words: &[u128]| words.iter().map(|&word| rules.position(word)).collect();
        let (from, to) = (positions(&self.from), positions(&self.to));
        let mut lemma = Lemma { from, to, fewest, ..Lemma::default() };
        match self.ground {
            Grounds::Successors => lemma.members = lemma.from.clone(),
            Grounds::Weights(weights) => {
                let each = rules.holes.iter().zip(weights).filter(|each| each.1 != 0);
                let (windows, tables) = each.map(|(&hole, w)| (vec![hole], vec![0, w])).unzip();
                (lemma.windows, lemma.potentials) = (windows, vec![tables]);
            }
            Grounds::Search(mut learner) => {
                let close = if rules.holes.len() <= 64 { close::<u64> } else { close::<u128> };
                close(
                    (&mut lemma, self.free, in_flight),
                    rules,
                    learner.as_deref_mut(),
                    room,
                    limits,
                )?;
                if let Some(learner) = learner.filter(|learner| learner.potentials.len() > 0) {
                    lemma.windows = rules.regions().map(<[_]>::to_vec).collect();
                    lemma.potentials = learner.potentials.tables(rules);
                }
            }
        }
        Ok(lemma)
    }
}

/// A position, the bit of a peg that may go on with its move, and the fewest moves to there.
type Node<W> = ((W, u8), u8);

/// Lists the members of `lemma`.
fn close<W: Word>(
    (lemma, free, in_flight): (&mut Lemma, u128, bool),
    rules: &Rules,
    learner: Option<&mut Learner>,
    room: &mut Room,
    limits: &Limits,
) -> Result<()> {
    let keeps = |turn: &Symmetry, set: &[Position]| {
        set.iter().all(|&position| set.contains(&turn.position(position)))
    };
    let whole = Symmetry::group(&rules.board, &[]).into_iter().zip(rules.symmetries()).skip(1);
    let kept = [&lemma.from[..], &lemma.to, &[rules.position(free)]];
    let (symmetries, maps): (Vec<_>, Vec<_>) =
        whole.filter(|(turn, _)| kept.iter().all(|set| keeps(turn, set))).unzip();
    let words = |positions: &[Position]| Vec::from_iter(positions.iter().map(|&it| rules.word(it)));
    let mut search = Closure {
        rules,
        learner,
        turns: maps
            .into_iter()
            .map(|map| {
                (
                    tabulate(map.len(), 0, |all, bit, peg| all | u128::from(peg) << map[bit]),
                    &map[..],
                )
            })
            .collect(),
        to: words(&lemma.to),
        most_moves: lemma.fewest.as_ref().map(|fewest| fewest.moves),
        regions: lemma.fewest.as_ref().map_or(Vec::new(), |fewest| words(&fewest.regions)),
        full_at_the_end: 0,
        room,
        limits,
        word: PhantomData::<W>,
    };
    search.full_at_the_end = search.to.iter().map(|&to| search.full(to | free)).max().unwrap_or(0);
    let mut first = Vec::from_iter(words(&lemma.from).iter().map(|&it| ((W::of(it), AT_REST), 0)));
    search.prune(&mut first);
    let first = search.keep(first)?;
    let jumps = lemma.from[0].pegs().saturating_sub(lemma.to[0].pegs().max(1));
    let nodes = layered::layers(&mut search, first, jumps, limits)?.into_iter().flatten();
    for ((word, _), moves) in nodes.filter(|node| in_flight || node.0.1 == AT_REST) {
        lemma.members.push(rules.position(word.into()));
        lemma.bounds.extend(search.most_moves.map(|most| most - moves));
    }
    lemma.symmetries = symmetries;
    Ok(())
}

/// The search for all that is not ruled out.
struct Closure<'a, 'b, W> {
    rules: &'a Rules,
    learner: Option<&'a mut Learner<'b>>,
    /// Each symmetry but the identity, for words and for bits.
    turns: Vec<(ByRegion<u128>, &'a [usize])>,
    to: Vec<u128>,
    /// A game is followed only while it may take fewer moves than this.
    most_moves: Option<u8>,
    regions: Vec<u128>,
    full_at_the_end: usize,
    room: &'a mut Room,
    limits: &'a Limits<'a>,
    word: PhantomData<W>,
}

impl<W: Word> Closure<'_, '_, W> {
    fn full(&self, word: u128) -> usize {
        self.regions.iter().filter(|&&region| word & region == region).count()
    }

    fn is_open(&self, ((word, mover), moves): Node<W>) -> bool {
        // A region that is full without the moving peg stays so until another move begins.
        let resting = word.into() & !1u128.checked_shl(mover.into()).unwrap_or(0);
        let to_come = || self.full(resting).saturating_sub(self.full_at_the_end);
        self.most_moves.is_none_or(|most| usize::from(moves) + to_come() < most.into())
            && self.learner.as_ref().is_none_or(|learner| learner.potentials.passes(word))
    }

    /// The least image of a state.
    fn folded(&self, (word, mover): (W, u8)) -> (W, u8) {
        let images = self.turns.iter().map(|(tables, bits)| {
            let image = fold(tables, word, 0, |all, more| all | more);
            (image, bits.get(usize::from(mover)).map_or(AT_REST, |&bit| bit as u8))
        });
        let (word, mover) = images.fold((word.into(), mover), Ord::min);
        (W::of(word), mover)
    }
}

impl<W: Word> Search for Closure<'_, '_, W> {
    type State = (W, u8);
    type Value = u8;
    type Past = Node<W>;

    fn successors(&self, parents: &[Node<W>], _: usize) -> Result<Vec<Node<W>>> {
        self.limits.searching()?;
        let mut found = Vec::new();
        for &((word, mover), moves) in parents {
            self.rules.each_jump(word, |index, next| {
                let [from, _, to] = self.rules.jumps[index].map(|bit| bit as u8);
                if mover == AT_REST || mover == from {
                    let (is_counted, moves) =
                        (self.most_moves.is_some(), moves + u8::from(mover == AT_REST));
                    let states = [AT_REST].into_iter().chain(is_counted.then_some(to));
                    let open =
                        states.map(|mover| (next, mover)).filter(|&it| self.is_open((it, moves)));
                    found.extend(open.map(|state| (self.folded(state), moves)));
                }
            });
        }
        Ok(found)
    }

    fn merge(&self, kept: &mut u8, other: &u8) -> Result<()> {
        *kept = (*kept).min(*other);
        Ok(())
    }

    fn prune(&self, part: &mut Vec<Node<W>>) {
        part.retain(|&node| self.is_open(node));
    }

    fn keep(&mut self, mut layer: Vec<Node<W>>) -> Result<Vec<Node<W>>> {
        let is_last = layer.first().is_none_or(|it| it.0.0.pegs() <= self.to[0].count_ones());
        if let Some(learner) = self.learner.as_mut().filter(|_| !is_last) {
            learner.see(&layer, |node| node.0.0.into(), self.limits)?;
            self.prune(&mut layer);
        }
        let digits = self.rules.board.full().0.ilog10() as usize + 1;
        let each =
            digits + r#""","#.len() + self.most_moves.map_or(0, |most| most.ilog10() as usize + 2);
        self.room.take(each * layer.iter().filter(|node| node.0.1 == AT_REST).count())?;
        Ok(layer)
    }

    fn past(node: Node<W>) -> Node<W> {
        node
    }
}
