//! The questions that can be asked about a game, whichever game it is.

use anyhow::{Context, bail};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Server;
use super::reply::{Reply, Status};
use crate::cli::coach::{Asker, Game, last_winnable};
use crate::cli::shared::exit::BadInput;

/// A request's `game`: how a game starts. Its text is never taken for the name of a file.
pub trait Opening: Default + DeserializeOwned + Serialize + Send + 'static {
    type Game: Game;

    /// The start, and the fields of the answer to `game` that describe it.
    fn open(&self, server: &Server) -> anyhow::Result<(Self::Game, Value)>;

    fn read_move(state: &Self::Game, text: &str) -> crate::Result<<Self::Game as Game>::Move>;

    /// The names of the holes with pegs, or of the top cards.
    fn pieces(state: &Self::Game) -> Vec<String>;

    /// A move's `from` and `to`, and whatever else it takes to draw it.
    fn ends(played: <Self::Game as Game>::Move) -> Value;

    /// The state space by depth.
    fn layers(start: &Self::Game, asker: &Asker) -> anyhow::Result<Value>;
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields, expecting = "an object")]
struct Question<O: Default> {
    game: O,
    moves: Vec<String>,
    ask: Ask,
    strategy: Option<String>,
    seed: u64,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
enum Ask {
    #[default]
    Game,
    Solvable,
    Hints,
    LastWinnable,
    Solution,
    Layers,
}

pub fn answer<O: Opening>(server: &Server, body: &[u8]) -> Result<Reply, Reply> {
    let question = received::<O>(body)?;
    let (start, about) = question.game.open(server)?;
    let (states, moves) = replayed::<O>(start, &question.moves)?;
    // This one needs no search, and must not queue behind any.
    if question.ask == Ask::Game {
        return Ok(described::<O>(about, &states, &moves).into());
    }
    let request = json!([std::any::type_name::<O>(), question]).to_string();
    Ok(server.jobs.run(request, move |asker| coached(&question, &states, asker)))
}

fn received<O: Opening>(bytes: &[u8]) -> Result<Question<O>, Reply> {
    let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    serde_json::from_slice(json).map_err(|cause| {
        Reply::error(Status::BadRequest, format_args!("cannot read the request: {cause}"))
    })
}

/// The start and the state after each move, with the moves in their usual spelling.
fn replayed<O: Opening>(
    start: O::Game,
    typed: &[String],
) -> anyhow::Result<(Vec<O::Game>, Vec<String>)> {
    let (mut states, mut moves) = (vec![start], Vec::new());
    for (index, text) in typed.iter().enumerate() {
        let which = || format!("move {}", index + 1);
        let played = O::read_move(&states[index], text).with_context(which)?;
        states.push(states[index].play(played).with_context(which)?);
        moves.push(played.to_string());
    }
    Ok((states, moves))
}

fn described<O: Opening>(mut about: Value, states: &[O::Game], moves: &[String]) -> Value {
    let legal = |played| {
        let mut ends = O::ends(played);
        ends["move"] = played.to_string().into();
        ends
    };
    let state = |state: &O::Game| {
        let legal: Value = state.moves().into_iter().map(legal).collect();
        json!({"pieces": O::pieces(state), "won": state.is_won(), "legal": legal})
    };
    about["strategies"] = O::Game::strategies().into();
    about["moves"] = moves.into();
    about["states"] = states.iter().map(state).collect();
    about
}

fn coached<O: Opening>(
    question: &Question<O>,
    states: &[O::Game],
    asker: &Asker,
) -> anyhow::Result<Value> {
    let now = &states[question.moves.len()];
    Ok(match question.ask {
        Ask::Game => unreachable!("it is answered without the coach"),
        Ask::Solvable => json!({"solvable": now.solvable(asker)?, "obstacle": now.obstacle()}),
        Ask::Hints => {
            let hints = now.hints(asker)?.into_iter().map(|hint| {
                let (name, ways) = (hint.played.to_string(), hint.solutions.map(|n| n.to_string()));
                json!({"move": name, "solvable": hint.solvable, "solutions": ways})
            });
            json!({"hints": hints.collect::<Value>()})
        }
        Ask::LastWinnable => json!({"after": last_winnable(states, asker)?}),
        Ask::Solution => {
            let (strategy, known) = (question.strategy.as_deref(), O::Game::strategies());
            if strategy.is_some_and(|name| !known.contains(&name)) {
                bail!(BadInput(format!("the strategies are {}", known.join(", "))));
            }
            let solution = now.solution(strategy, question.seed, asker)?;
            let moves: Value = solution.moves.iter().map(ToString::to_string).collect();
            json!({"solvable": solution.solvable, "moves": moves})
        }
        Ask::Layers => json!({"layers": O::layers(&states[0], asker)?}),
    })
}
