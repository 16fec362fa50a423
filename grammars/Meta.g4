// A Visual Sentence character's metadata: one key and its value a line. The keys are in compiler/languages/sba/check/metadata.cpp.
grammar Meta;
options { superClass = ParserBase; }
import Common;

file  : line* EOF ;
line  : key=TEXT (separator=('=' | ':') value)? (NEWLINE | EOF) | NEWLINE ;
value : (TEXT | STRING | '=' | ':')* ;

STRING          : QUOTED ;
UNCLOSED_STRING : UNCLOSED_QUOTED ;
TEXT            : IN_TEXT (BLANK* IN_TEXT)* ;
NEWLINE         : '\n' ;
COMMENT         : ('#' | '//') ~'\n'* -> channel(HIDDEN) ;
SPACE           : BLANK+ -> skip ;
UNKNOWN         : . ;

fragment IN_TEXT : ('/' BLANK*)? ~[ \t\f\u000B\n=:#/"\u201C\u201D\u201E] ;
