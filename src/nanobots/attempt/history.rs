//! An attempt's actions for undo, and the text in which they are stored. `docs/formats.md` describes it.
//!
//! An action is kept as its commands with their steps, so a stored attempt does not depend on how actions are routed
//! or scheduled.

use super::schedule::Order;
use super::{MAX_COMMANDS, Refusal};
use crate::nanobots::simulator::Machine;
use crate::nanobots::{Command, Fault, MAX_BOTS, Problem};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;

const VERSION: &str = "1";

#[derive(Debug, thiserror::Error)]
pub enum HistoryError {
    #[error("it was saved by a later Cubelab, or is damaged")]
    Unreadable,
    #[error("it has more than the limit of {MAX_COMMANDS} commands")]
    TooLong,
    #[error("it goes on after Halt")]
    AfterHalt,
    #[error(transparent)]
    Invalid(#[from] Box<Fault>),
    #[error("step {step}: {refusal}")]
    Refused { step: u32, refusal: Refusal },
}

#[derive(Clone, Default)]
pub(super) struct History {
    actions: Vec<Vec<Order>>,
    /// The actions past this many can be redone.
    pub done: usize,
}

impl History {
    pub fn len(&self) -> usize {
        self.actions.len()
    }

    /// In the actions that are done.
    pub fn commands(&self) -> usize {
        self.actions[..self.done].iter().map(Vec::len).sum()
    }

    pub fn push(&mut self, orders: Vec<Order>) {
        self.actions.truncate(self.done);
        self.actions.push(orders);
        self.done += 1;
    }

    /// Those of the actions that are done. A Wait takes back an earlier order for its bot and step, if there is one.
    pub fn orders(&self) -> Vec<Order> {
        let mut orders: Vec<Order> = Vec::new();
        for &order in self.actions[..self.done].iter().flatten() {
            let is_replaced = |earlier: &Order| (earlier.step, earlier.bot) == (order.step, order.bot);
            match (order.command == Command::Wait).then(|| orders.iter().rposition(is_replaced)).flatten() {
                Some(index) => drop(orders.remove(index)),
                None => orders.push(order),
            }
        }
        orders
    }

    pub fn text(&self) -> String {
        let mut text = format!("{VERSION}~{}", self.done);
        for action in &self.actions {
            let mut bytes = Vec::new();
            for Order { step, bot, command } in action {
                bytes.extend((*step as u16).to_le_bytes());
                bytes.push(*bot);
                command.encode(&mut bytes);
            }
            text.push('~');
            URL_SAFE_NO_PAD.encode_string(bytes, &mut text);
        }
        text
    }

    pub fn from_text(text: &str) -> Result<Self, HistoryError> {
        let read = || {
            let mut fields = text.split('~');
            let done = fields.next().filter(|&version| version == VERSION).and(fields.next())?.parse().ok()?;
            let actions: Vec<_> = fields.map(read_action).collect::<Option<_>>()?;
            (done <= actions.len()).then_some(Self { actions, done })
        };
        let history = read().ok_or(HistoryError::Unreadable)?;
        let is_short = history.actions.iter().map(Vec::len).sum::<usize>() <= MAX_COMMANDS;
        if is_short { Ok(history) } else { Err(HistoryError::TooLong) }
    }

    pub fn from_trace(problem: &Problem, trace: &[u8]) -> Result<Self, HistoryError> {
        let (mut machine, mut history, mut count) = (Machine::start(problem), Self::default(), 0);
        while machine.state.offset < trace.len() {
            let (step, bots) = (machine.state.steps, machine.state.bots.clone());
            let first = bots.first().ok_or(HistoryError::AfterHalt)?.id;
            machine.step(trace, drop)?;
            let all = bots.iter().zip(&machine.commands).map(|(bot, &command)| Order { step, bot: bot.id, command });
            let mut orders: Vec<Order> = all.filter(|order| order.command != Command::Wait).collect();
            if orders.is_empty() {
                orders.push(Order { step, bot: first, command: Command::Wait });
            }
            count += orders.len();
            if count > MAX_COMMANDS {
                return Err(HistoryError::TooLong);
            }
            history.push(orders);
        }
        Ok(history)
    }
}

fn read_action(text: &str) -> Option<Vec<Order>> {
    let bytes = URL_SAFE_NO_PAD.decode(text).ok()?;
    let (mut orders, mut offset) = (Vec::new(), 0);
    while offset < bytes.len() {
        let &[low, high, bot] = bytes[offset..].first_chunk()?;
        offset += 3;
        let (step, command) = (u16::from_le_bytes([low, high]).into(), Command::decode(&bytes, &mut offset).ok()?);
        orders.push((bot <= MAX_BOTS && step < MAX_COMMANDS as u32).then_some(Order { step, bot, command })?);
    }
    Some(orders).filter(|orders| !orders.is_empty())
}
