subdir('automaton')
