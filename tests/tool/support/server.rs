//! `tool web`, and requests to it as plain text.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Child;

use crate::support::Sandbox;

pub struct Server {
    process: Child,
    pub host: String,
    pub token: String,
}

pub struct Response {
    pub status: u16,
    pub head: String,
    pub body: String,
}

impl Server {
    pub fn start(sandbox: &Sandbox, options: &str) -> Server {
        let line = format!("web --puerto 0 --no-abrir {options}");
        let mut process = sandbox.command(&line).spawn().unwrap();
        let mut url = String::new();
        let mut stdout = BufReader::new(process.stdout.take().unwrap());
        stdout.read_line(&mut url).unwrap();
        let (host, token) = url.trim().split_once("/?clave=").unwrap();
        Server {
            process,
            host: host.strip_prefix("http://").unwrap().to_owned(),
            token: token.to_owned(),
        }
    }

    pub fn port(&self) -> &str {
        self.host.strip_prefix("127.0.0.1:").unwrap()
    }

    pub fn cookie(&self) -> String {
        format!("Cookie: tool{}={}", self.port(), self.token)
    }

    /// Sends a request, and leaves its answer to be read from the stream.
    pub fn send(&self, start: &str, headers: &[&str]) -> TcpStream {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let headers: String = headers.iter().map(|line| format!("{line}\r\n")).collect();
        write!(stream, "{start} HTTP/1.0\r\n{headers}\r\n").unwrap();
        stream
    }

    pub fn ask_for(&self, address: &str) -> TcpStream {
        let encoded = address.bytes().map(|byte| match byte {
            b'!'..=b'~' if !b"\"<>`".contains(&byte) => char::from(byte).to_string(),
            _ => format!("%{byte:02X}"),
        });
        let start = format!("GET {}", encoded.collect::<String>());
        self.send(&start, &[&format!("Host: {}", self.host), &self.cookie()])
    }

    pub fn get(&self, address: &str) -> Response {
        Response::read(self.ask_for(address))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

impl Response {
    pub fn read(mut stream: TcpStream) -> Response {
        let mut bytes = Vec::new();
        stream.read_to_end(&mut bytes).unwrap();
        let text = String::from_utf8_lossy(&bytes);
        let (head, body) = text.split_once("\r\n\r\n").unwrap();
        Response {
            status: head.split(' ').nth(1).unwrap().parse().unwrap(),
            head: head.to_owned(),
            body: body.to_owned(),
        }
    }

    /// Each text of the page that stands between two marks.
    pub fn between(&self, before: &str, after: &str) -> Vec<String> {
        let inside = |rest: &str| {
            html_escape::decode_html_entities(rest.split(after).next().unwrap()).into_owned()
        };
        self.body.split(before).skip(1).map(inside).collect()
    }
}
