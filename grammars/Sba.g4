// A Visual Sentence script: one macro-action a line. Which arguments each takes is in compiler/languages/sba/macro_actions.cpp.
grammar Sba;
options { superClass = ParserBase; }
import Common;

file : line* EOF ;
line : name=TEXT (':' argument (',' argument)*)? (NEWLINE | EOF) | NEWLINE ;

// An optional argument may be left empty.
argument : (TEXT | STRING)? ;

STRING          : QUOTED ;
UNCLOSED_STRING : UNCLOSED_QUOTED ;
TEXT            : IN_TEXT (BLANK* IN_TEXT)* ;
NEWLINE         : '\n' ;
COMMENT         : ('#' | '//') ~'\n'* -> channel(HIDDEN) ;
SPACE           : BLANK+ -> skip ;
UNKNOWN         : . ;

fragment IN_TEXT : '/'? ~[ \t\f\u000B\n,:#/"\u201C\u201D\u201E] ;
