//! The panel of an online match: the invitation, who sits where, and the chat.

use bevy::prelude::*;

use super::{BoardView, Lobby, hud::MatchScreen, room::RoomIntent};
use crate::{
    client::{
        launch::controller_name,
        rooms,
        screens::Navigate,
        sharing::Share,
        theme::{self, Art, Typeface},
        ui::*,
    },
    net::{
        Guest, fit,
        protocol::{ChatLine, RoomInfo, SeatInfo},
    },
    report::count,
    rules::{BotKind, Controller, Effort, SeatId},
};

/// The name of its list.
pub const CHAT: &str = "chat";
const WIDTH: f32 = 320.0;
const BOTS: [Controller; 3] = [
    Controller::Bot(BotKind::Search(Effort::Easy)),
    Controller::Bot(BotKind::Search(Effort::Normal)),
    Controller::Bot(BotKind::Search(Effort::Hard)),
];

/// With the seat too, since anyone can take any name.
pub fn speaker(line: &ChatLine) -> String {
    match (&line.name, line.player.as_deref().map(|player| fit(player, 64))) {
        (Some(name), Some(player)) => format!("{name} ({player})"),
        (None, Some(player)) => player,
        (Some(name), None) => format!("{name} (watching)"),
        (None, None) => "Server".into(),
    }
}

pub fn rematch<R: BoardView>(guest: &Guest<R>) -> Option<Widget> {
    let label = if guest.company.rematch.is_some() { "Join the rematch" } else { "Rematch" };
    let may_ask = guest.link().accepts("rematch") && guest.seat().is_some();
    may_ask.then(|| button(label, RoomIntent::Rematch).lit(true))
}

fn small(label: &str, intent: impl Into<Intent>) -> Widget {
    button(label, intent).size(13.5).pad(9.0, 0.0).height(34.0)
}

impl<R: BoardView> MatchScreen<'_, R> {
    /// With the guest, if its host has chat.
    fn company(&self) -> Option<(&Guest<R>, &Lobby)> {
        self.guest.filter(|guest| guest.link().accepts("chat")).zip(self.lobby)
    }

    pub(super) fn room(&self) -> Option<&RoomInfo> {
        self.guest?.link().room()
    }

    /// Whether a player may be away without holding anything up.
    pub(super) fn is_over_days(&self) -> bool {
        self.room().is_some_and(|room| !room.live)
    }

    pub(super) fn seat_info(&self, seat: SeatId) -> Option<&SeatInfo> {
        self.guest?.company.seating.seats.get(seat.index())
    }

    pub(super) fn has_free_seat(&self) -> bool {
        self.guest.is_some_and(|guest| guest.company.seating.seats.iter().any(|seat| seat.open))
    }

    pub(super) fn shows_room(&self) -> bool {
        self.company().is_some_and(|(_, lobby)| lobby.visit.shows_panel)
    }

    pub(super) fn room_button(&self) -> Option<Widget> {
        let (guest, lobby) = self.company()?;
        let unread = guest.company.chat.iter().filter(|line| line.number > lobby.visit.chat_read);
        let unread = Some(unread.count()).filter(|&unread| unread > 0 && !self.shows_room());
        let unread = unread.map(|unread| text(unread.to_string()).bold().colour(theme::ACCENT));
        let toggle =
            icon_button(Art::Chat, "The seats and the chat", RoomIntent::Show(!self.shows_room()));
        Some(toggle.with(unread).key('J').lit(self.shows_room()))
    }

    pub(super) fn room_panel(&self) -> Option<Widget> {
        let (guest, lobby) = self.company().filter(|_| self.shows_room())?;
        let seats =
            self.rules().header().seat_ids().filter_map(|seat| self.seat_line(seat, guest, lobby));
        let spectators = guest.company.seating.spectators as u32;
        let spectators = (spectators > 0).then(|| note(count(spectators, "spectator")));
        let will_settle =
            self.room().is_some() && self.has_free_seat() && self.rules().header().has_allies();
        let settling =
            will_settle.then(|| note("Once every seat is taken, they stay as they are."));
        let top = scroll("seats", self.invitation(guest, lobby))
            .with(seats)
            .with(settling)
            .with(spectators)
            .with(rematch(guest).filter(|_| self.is_over()))
            .snug();
        let lines = guest.company.chat.iter().map(|line| self.chat_line(line));
        let silence = guest.company.chat.is_empty().then(|| note("Nobody has said anything yet."));
        let chat = scroll(CHAT, lines).with(silence).gap(5.0);
        let chat = chat.style(|node| node.min_height = px(84));
        let chat = chat.when_compact(|it| it.style(|node| node.min_height = px(18)));
        let say = field(FieldId::Chat, "").on_enter(RoomIntent::Say).fill(theme::PANEL);
        let say = row([say.grow(), small("Say", RoomIntent::Say)]);
        Some(
            column([top, heading("Chat").optional(), chat, say])
                .gap(8.0)
                .pad(10.0, 8.0)
                .width(WIDTH)
                .fill(theme::INK)
                .when_compact(|it| it.gap(3.0).pad(6.0, 4.0)),
        )
    }

    fn invitation(&self, guest: &Guest<R>, lobby: &Lobby) -> Option<Widget> {
        let (room, address) = (self.room()?, guest.link().address());
        let kind = if room.listed { "Listed room" } else { "Private room" };
        let about = note(format!("{kind}. {}.", rooms::pace(room.timer)));
        let copy = small("Copy link", Share::Room(address.link()));
        if !self.has_free_seat() || self.is_over() {
            return Some(row([about.grow(), copy]));
        }
        if guest.seat().is_none() && lobby.visit.invitation.key.is_none() {
            let ask = heading("Take a seat to play, or stay and watch");
            let name = row([text("Your name").one_line(), field(FieldId::Name, "").grow()]);
            let name = lobby.visit.invitation.name.is_none().then_some(name);
            return Some(column([ask, row([about.grow(), copy])]).with(name));
        }
        let code = fit(&room.code, 16);
        let (start, end) =
            code.split_at_checked(code.len().saturating_sub(4)).unwrap_or(("", &code));
        let code = text(format!("{start}-{end}")).size(20.0).typeface(Typeface::Mono).one_line();
        let invite = card([
            heading("Invite with the link or the code"),
            row([code.grow(), copy.lit(true)]),
            note(address.link()).size(11.0).optional(),
        ]);
        let is_local = matches!(address.socket().0, "localhost" | "127.0.0.1" | "::1");
        let invite =
            invite.with(is_local.then(|| note("This link works on this machine only.").size(11.0)));
        Some(column([invite.gap(3.0).pad(10.0, 7.0), about.optional()]))
    }

    fn seat_line(&self, seat: SeatId, guest: &Guest<R>, lobby: &Lobby) -> Option<Widget> {
        let (info, player) = (self.seat_info(seat)?, self.rules().header().player(seat));
        let (is_own, is_bot) = (guest.seat() == Some(seat), info.who.bot().is_some());
        let sitter = match &info.name {
            _ if info.open => "Free".into(),
            _ if is_own => "You".into(),
            Some(name) => name.clone(),
            None if self.game.current().has_resigned(seat) => "Resigned".into(),
            None if is_bot => format!("{} bot", controller_name(info.who)),
            None => "A guest".into(),
        };
        let (header, name) = (self.rules().header(), sitter.clone());
        let team = header
            .has_allies()
            .then(|| note(format!("Team {}", header.team(seat).0 + 1)).size(11.0));
        let sitter = note(sitter).colour(if info.open { theme::GOOD } else { theme::MUTED });
        let words = column([row([text(player).bold(), sitter])])
            .with(team)
            .gap(0.0)
            .one_line()
            .clipped()
            .grow();
        let line = row([badge(self.session.looks.liveries.of(seat)), words])
            .style(|node| node.min_height = px(34));
        if !guest.link().accepts("seat") || self.game.current().outcome().is_some() {
            return Some(line);
        }

        let is_settled =
            self.game.current().turns_played() > 0 || !self.has_free_seat() && header.has_allies();
        let may_change = lobby.visit.invitation.key.is_some() && (info.open || !is_settled);
        let reseat = |who| RoomIntent::Reseat(player.into(), who);
        let is_choosing = info.open && lobby.visit.choosing_for == Some(seat);
        let mut buttons = Vec::new();
        if info.open && guest.seat().is_none() {
            buttons.push(small("Sit here", RoomIntent::Sit(player.into())).lit(true));
        }
        if is_own && !is_settled {
            buttons.push(small("Stand up", RoomIntent::Stand));
        } else if may_change && info.open {
            let toggle = RoomIntent::OfferBots((!is_choosing).then_some(seat));
            buttons.push(small(if is_choosing { "No bot" } else { "Add a bot" }, toggle));
        } else if may_change && is_bot {
            buttons.push(small("Remove", reseat(Controller::Human)));
        } else if may_change {
            buttons.push(small(
                "Remove",
                Navigate::Show(Dialog::Remove { player: player.into(), name }),
            ));
        }
        let strengths = BOTS.map(|bot| (controller_name(bot), bot));
        let strengths = is_choosing.then(|| choices(strengths, &info.who, reseat));
        Some(column([line.with(buttons)]).with(strengths).gap(2.0))
    }

    fn chat_line(&self, line: &ChatLine) -> Widget {
        let seat =
            line.player.as_deref().and_then(|player| self.rules().header().find(player).ok());
        let colour = seat.map_or(theme::MUTED, |seat| self.session.looks.liveries.of(seat).light());
        column([note(speaker(line)).size(12.0).bold().colour(colour), text(&line.text).size(14.0)])
            .gap(0.0)
    }
}
