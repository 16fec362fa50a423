// KiCad's netlist, which is one s-expression. Each release adds forms, so only two are known by name. The lists around
// those are read a bracket at a time, so that a large drawing is never held whole.
grammar Kicad;
options { superClass = ParserBase; }
import Common;

file    : item* EOF ;
item    : entry | opening | close=')' | atom ;
entry   : '(' name=('comp' | 'net') (list | atom)* ')' ;
opening : '(' name=(WORD | STRING) ;
list    : '(' (list | atom)* ')' ;
atom    : 'comp' | 'net' | WORD | STRING ;

STRING          : QUOTED ;
UNCLOSED_STRING : STRAIGHT_OPEN ;
// KiCad 5 quotes only what it must, so a word can hold a quote.
WORD            : ~[ \t\f\u000B\n()"] ~[ \t\f\u000B\n()]* ;
SPACE           : (BLANK | '\n')+ -> skip ;
