"""From whatever a class hands in to one clean notebook per student."""
