"""An agent's long-term memory: `service.Mind` is one mind, and the subpackages hold its services."""
