//! The people who go from battle to battle, and the choices that change them.

use std::collections::BTreeSet;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Member {
    /// The id of the unit whose place they take in each battle.
    pub id: String,
    /// Nobody else in the campaign has it.
    pub name: String,
    pub kind: String,
    /// A leader's death loses the battle.
    pub is_leader: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    /// As they are once it has been made.
    pub member: Member,
    /// If not, it promotes one who is in the army.
    pub recruits: bool,
    pub say: String,
}

/// The living members, each with an id of their own.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Army(Vec<Member>);

impl FromIterator<Member> for Army {
    fn from_iter<I: IntoIterator<Item = Member>>(members: I) -> Self {
        Self(members.into_iter().collect())
    }
}

impl Army {
    pub fn members(&self) -> &[Member] {
        &self.0
    }

    pub fn in_place(&self, id: &str) -> Option<&Member> {
        self.0.iter().find(|member| member.id == id)
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.iter().any(|member| member.name == name)
    }

    /// A recruit needs an empty place, and a promotion a member whom it changes.
    pub fn may_take(&self, choice: &Choice) -> bool {
        match self.in_place(&choice.member.id) {
            None => choice.recruits,
            Some(Member { name, kind, .. }) => {
                !choice.recruits && *name == choice.member.name && *kind != choice.member.kind
            }
        }
    }

    /// In place of whoever has that id.
    pub fn enlist(&mut self, member: &Member) {
        self.0.retain(|other| other.id != member.id);
        self.0.push(member.clone());
    }

    /// A leader stays, even if the file says otherwise: no battle is won without them.
    pub fn lose(&mut self, fallen: &BTreeSet<String>) {
        self.0.retain(|member| member.is_leader || !fallen.contains(&member.name));
    }
}
