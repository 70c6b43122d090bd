//! Files, answers and errors, as they are sent.

use std::fmt::Display;
use std::time::SystemTime;

use serde::Serialize;
use serde_json::json;

use super::guard;
use super::request::Unread;
use lastpeg::coach::{in_play, is_unknown};
use lastpeg::{Error, ErrorKind};

#[derive(Clone, Copy)]
pub enum Status {
    Ok,
    Accepted,
    BadRequest,
    Forbidden,
    NotFound,
    /// With the methods that are.
    NotAllowed(&'static str),
    Timeout,
    BodyTooLarge,
    HeadTooLarge,
    Failure,
    Unavailable,
}

impl Status {
    fn line(self) -> &'static str {
        match self {
            Self::Ok => "200 OK",
            Self::Accepted => "202 Accepted",
            Self::BadRequest => "400 Bad Request",
            Self::Forbidden => "403 Forbidden",
            Self::NotFound => "404 Not Found",
            Self::NotAllowed(_) => "405 Method Not Allowed",
            Self::Timeout => "408 Request Timeout",
            Self::BodyTooLarge => "413 Payload Too Large",
            Self::HeadTooLarge => "431 Request Header Fields Too Large",
            Self::Failure => "500 Internal Server Error",
            Self::Unavailable => "503 Service Unavailable",
        }
    }
}

#[derive(Clone)]
pub struct Reply {
    status: Status,
    content_type: String,
    body: String,
}

impl Reply {
    pub fn file(media_type: &str, body: String) -> Self {
        Self { status: Status::Ok, content_type: format!("{media_type}; charset=utf-8"), body }
    }

    pub fn json(status: Status, value: &impl Serialize) -> Self {
        let value = json!(value);
        Self { status, content_type: "application/json".to_owned(), body: format!("{value}\n") }
    }

    pub fn error(status: Status, cause: impl Display) -> Self {
        Self::json(status, &json!({"error": cause.to_string()}))
    }

    /// The status line, the headers and, if it is wanted, the body.
    pub fn written(&self, has_body: bool, keeps_alive: bool) -> String {
        let length = self.body.len().to_string();
        let date = httpdate::fmt_http_date(SystemTime::now());
        let mut headers = vec![("content-type", &self.content_type[..])];
        headers.extend(guard::HEADERS);
        if let Status::NotAllowed(methods) = self.status {
            headers.push(("allow", methods));
        }
        headers.extend([("content-length", &length[..]), ("date", &date)]);
        headers.extend((!keeps_alive).then_some(("connection", "close")));
        let headers: String =
            headers.iter().map(|(name, value)| format!("{name}: {value}\r\n")).collect();
        let body = if has_body { &self.body[..] } else { "" };
        format!("HTTP/1.1 {}\r\n{headers}\r\n{body}", self.status.line())
    }
}

impl From<Unread> for Reply {
    fn from(unread: Unread) -> Self {
        let status = match unread {
            Unread::Malformed => Status::BadRequest,
            Unread::Slow => Status::Timeout,
            Unread::BodySize => Status::BodyTooLarge,
            Unread::HeadSize => Status::HeadTooLarge,
        };
        Self::error(status, unread)
    }
}

impl From<Error> for Reply {
    fn from(error: Error) -> Self {
        let status = match error.kind() {
            // The remedies for bad input are flags, which a request does not have.
            ErrorKind::Input => return Self::error(Status::BadRequest, error),
            _ if is_unknown(&error) => Status::Unavailable,
            _ => Status::Failure,
        };
        Self::error(status, in_play(&error))
    }
}
