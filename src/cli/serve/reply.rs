//! Answers and errors, as JSON.

use std::fmt::Display;

use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};

use crate::cli::coach::is_unknown;
use crate::cli::shared::exit::is_bad_input;
use crate::cli::shared::wording::worded;

#[derive(Clone)]
pub struct Reply(pub StatusCode, pub Value);

impl Reply {
    pub fn error(status: StatusCode, cause: impl Display) -> Self {
        Self(status, json!({"error": format!("{cause:#}")}))
    }
}

impl From<Value> for Reply {
    fn from(answer: Value) -> Self {
        Self(StatusCode::OK, answer)
    }
}

impl From<anyhow::Error> for Reply {
    fn from(error: anyhow::Error) -> Self {
        let status = if is_bad_input(&error) {
            StatusCode::BAD_REQUEST
        } else if is_unknown(&error) {
            StatusCode::SERVICE_UNAVAILABLE
        } else {
            StatusCode::INTERNAL_SERVER_ERROR
        };
        Self::error(status, worded(&error))
    }
}

impl IntoResponse for Reply {
    fn into_response(self) -> Response {
        let json = [(header::CONTENT_TYPE, "application/json")];
        (self.0, json, format!("{}\n", self.1)).into_response()
    }
}
