//! The coach in WebAssembly. It takes the server's requests, and gives the same replies. Each game is linked
//! alone, in `peg.rs` and `accordion.rs`, so that a visitor waits only for the one that is played.

use std::cell::{Cell, RefCell};
use std::sync::Arc;
use std::time::Duration;

use js_sys::Function;
use lastpeg::coach::{Answer, Listener, Mark, Question, Watch, in_play, is_unknown};
use lastpeg::{ErrorKind, Reporter, Result};
use serde::de::DeserializeOwned;
use serde_json::json;
use wasm_bindgen::JsValue;
use web_time::Instant;

/// Progress is passed on no more often than this.
const PAUSE: Duration = Duration::from_millis(100);

thread_local! {
    /// A listener must be able to cross threads, and a JavaScript function can't.
    static TELL: RefCell<Option<Function>> = const { RefCell::new(None) };
    static TOLD: Cell<Instant> = Cell::new(Instant::now());
}

/// Passes what its watch hears on to JavaScript.
#[derive(Default)]
struct Relay(Watch);

impl Relay {
    fn tell(&self) {
        let progress = JsValue::from(json!(self.0.latest()).to_string());
        TOLD.set(Instant::now());
        // The work goes on whatever becomes of the news.
        TELL.with_borrow(|tell| {
            drop(tell.as_ref().map(|tell| tell.call1(&JsValue::NULL, &progress)))
        });
    }
}

impl Reporter for Relay {
    fn note(&self, message: &str) {
        self.0.note(message);
        self.tell();
    }

    fn progress(&self, task: &str, done: f64) {
        self.0.progress(task, done);
        if TOLD.get().elapsed() >= PAUSE {
            self.tell();
        }
    }

    fn finished(&self) {
        self.0.finished();
    }

    fn should_stop(&self) -> bool {
        self.0.should_stop()
    }
}

impl Listener for Relay {
    fn mark(&self, mark: &Mark) {
        self.0.mark(mark);
        self.tell();
    }
}

/// Has `coach` answer `request`, a question in JSON, within so many `seconds`. The reply has the `status`
/// and the `body` that the server would send. Meanwhile `tell` is given the progress.
pub fn reply<G: Default + DeserializeOwned>(
    request: &str,
    seconds: f64,
    tell: Option<Function>,
    coach: impl FnOnce(&Question<G>, Arc<dyn Listener>) -> Result<Answer>,
) -> String {
    let reply = |status: u16, body: String| format!(r#"{{"status":{status},"body":{body}}}"#);
    let refusal = |status: u16, cause: String| reply(status, json!({"error": cause}).to_string());
    let (relay, limit) = (Arc::new(Relay::default()), Duration::try_from_secs_f64(seconds));
    limit
        .ok()
        .and_then(|limit| Instant::now().checked_add(limit))
        .inspect(|&end| relay.0.stop_at(end));
    TELL.set(tell);
    match serde_json::from_str(request).map(|asked| coach(&asked, relay)) {
        Ok(Ok(answer)) => match serde_json::to_string(&answer) {
            Ok(body) => reply(200, body),
            Err(cause) => refusal(500, cause.to_string()),
        },
        Ok(Err(error)) => match error.kind() {
            ErrorKind::Input => refusal(400, error.to_string()),
            ErrorKind::Interrupted => {
                let plural = if seconds == 1.0 { "" } else { "s" };
                refusal(503, format!("undecided after {seconds} second{plural}"))
            }
            _ => refusal(if is_unknown(&error) { 503 } else { 500 }, in_play(&error)),
        },
        Err(cause) => refusal(400, format!("cannot read the request: {cause}")),
    }
}
