//! What a button does: it writes a message, of a type that the button's own module handles.

use std::{any::Any, fmt::Debug, sync::Arc};

use bevy::prelude::*;

#[derive(Clone, Debug)]
pub struct Intent(Arc<dyn AnyMessage>);

trait AnyMessage: Any + Debug + Send + Sync {
    fn write(&self, world: &mut World);
    fn equals(&self, other: &dyn Any) -> bool;
}

impl<M: Message + Clone + Debug + PartialEq> AnyMessage for M {
    fn write(&self, world: &mut World) {
        world.write_message(self.clone());
    }

    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }
}

impl Intent {
    pub fn send(&self, commands: &mut Commands) {
        let message = Arc::clone(&self.0);
        commands.queue(move |world: &mut World| message.write(world));
    }
}

impl<M: Message + Clone + Debug + PartialEq> From<M> for Intent {
    fn from(message: M) -> Self {
        Self(Arc::new(message))
    }
}

impl PartialEq for Intent {
    fn eq(&self, other: &Self) -> bool {
        self.0.equals(&*other.0)
    }
}
