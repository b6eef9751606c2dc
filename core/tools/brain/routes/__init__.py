"""The dialect as a table: for each tool and action, the action of Muse that it calls and the keys of its reply."""
