// A Gabriel Knight 3 scene. The game's engines load files with many small defects, so the grammar takes those too,
// and the checker warns of them. A header's condition is parsed again, by Sheep.g4.
grammar Sif;
options { superClass = ParserBase; }
import Common;

file : line* EOF ;
line : (header | entry) (NEWLINE | EOF) | NEWLINE ;

// What trails a header is not a `value`, or the parser would look to the end of the line to see where each value ends.
header : '[' name=TEXT ('=' condition=(BRACES | UNCLOSED_BRACES) TEXT?)? (']' ~(NEWLINE | UNCLOSED_COMMENT)*)? ;

entry : item (',' item?)* | (',' item?)+ ;
item  : key (equals='=' value?)? ;
key   : TEXT (TEXT | '/' | ']' | BRACES | UNCLOSED_BRACES)* ;
value : (TEXT | '/' | '=' | '[' | ']' | BRACES | UNCLOSED_BRACES)+ ;

BRACES          : '{' IN_BRACES* '/'? '}' ;
UNCLOSED_BRACES : '{' IN_BRACES* ;
TEXT            : IN_TEXT (BLANK* IN_TEXT)* ;
EQUALS          : '=' ;
NEWLINE         : '\n' ;

// In a folder's name, `/*` is a wildcard and starts no comment. Only the key tells the two apart, so the whole item is
// one token here, which compiler/languages/scene/syntax/parse.cpp splits into TEXT, EQUALS and TEXT.
NETPATH : NETPATH_KEY BLANK* '=' BLANK* (IN_TEXT | '/' [A-Za-z0-9_.]) (BLANK* IN_TEXT | '/' IN_TEXT)* ;

COMMENT          : ('//' ~'\n'* | BLOCK_COMMENT) -> channel(HIDDEN) ;
UNCLOSED_COMMENT : UNCLOSED_BLOCK_COMMENT ;
SPACE            : BLANK+ -> skip ;

fragment NETPATH_KEY : [Nn] [Ee] [Tt] [Pp] [Aa] [Tt] [Hh] ;
fragment IN_TEXT     : ~[ \t\f\u000B\n{[\],=/] ;
fragment IN_BRACES   : ~[{}\n/] | '/' ~[{}\n/*] | BLOCK_COMMENT ;
