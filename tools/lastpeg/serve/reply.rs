//! Files, answers and errors, as they are sent.

use std::fmt::Display;
use std::time::SystemTime;

use axum::body::Bytes;
use axum::http::StatusCode;
use axum::http::header::{
    CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, HeaderName, X_CONTENT_TYPE_OPTIONS,
};
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use serde_json::json;

use lastpeg::coach::{in_play, is_unknown};
use lastpeg::{Error, ErrorKind};

/// The page may load nothing from elsewhere, run no inline script, and sit in no frame.
const POLICY: &str = "default-src 'self'; base-uri 'none'; form-action 'none'; \
                      frame-ancestors 'none'; require-trusted-types-for 'script'";

#[derive(Clone)]
pub struct Reply {
    status: StatusCode,
    content_type: &'static str,
    body: Bytes,
}

impl Reply {
    pub fn file(content_type: &'static str, text: &'static str) -> Self {
        Self { status: StatusCode::OK, content_type, body: text.into() }
    }

    pub fn json(status: StatusCode, value: &impl Serialize) -> Self {
        Self {
            status,
            content_type: "application/json",
            body: format!("{}\n", json!(value)).into(),
        }
    }

    pub fn error(status: StatusCode, cause: impl Display) -> Self {
        Self::json(status, &json!({"error": cause.to_string()}))
    }

    fn headers(&self) -> [(HeaderName, &'static str); 4] {
        [
            (CONTENT_TYPE, self.content_type),
            (CONTENT_SECURITY_POLICY, POLICY),
            (X_CONTENT_TYPE_OPTIONS, "nosniff"),
            (CACHE_CONTROL, "no-store"),
        ]
    }

    /// The last bytes of a connection that the HTTP library has given up.
    pub fn parting(&self) -> Vec<u8> {
        let headers = self.headers().map(|(name, value)| format!("{name}: {value}\r\n")).concat();
        let head = format!(
            "HTTP/1.1 {}\r\n{headers}content-length: {}\r\ndate: {}\r\nconnection: close\r\n\r\n",
            self.status,
            self.body.len(),
            httpdate::fmt_http_date(SystemTime::now())
        );
        [head.as_bytes(), &self.body].concat()
    }
}

impl IntoResponse for Reply {
    fn into_response(self) -> Response {
        (self.status, self.headers(), self.body).into_response()
    }
}

impl From<Error> for Reply {
    fn from(error: Error) -> Self {
        let status = match error.kind() {
            // The remedies for bad input are flags, which a request does not have.
            ErrorKind::Input => return Self::error(StatusCode::BAD_REQUEST, error),
            _ if is_unknown(&error) => StatusCode::SERVICE_UNAVAILABLE,
            _ => StatusCode::INTERNAL_SERVER_ERROR,
        };
        Self::error(status, in_play(&error))
    }
}
