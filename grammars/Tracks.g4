// What GameFilm's AXI and MLF have in common: tracks, profiles, and their tokens.
grammar Tracks;
import Common;

track    : TRACK (FROM tag)? segment? ;
segment  : first=NUMBER last=lastFrame voice subtitle profile points ;
hyper    : first=NUMBER last=lastFrame message clicks ;
profile  : NUMBER score score score score ;

// Each of these is a rule so that an error can name the field that is missing.
lastFrame : NUMBER ;
voice     : STRING ;
subtitle  : STRING ;
message   : STRING ;
score     : NUMBER ;
points    : NUMBER ;
clicks    : NUMBER ;

// No keyword is reserved.
tag : ~(NEWLINE | STRING | UNCLOSED_STRING) ;

TRACK : 'TRACK' ;
FROM  : 'FROM' ;

NUMBER          : [+-]? [0-9]+ ;
STRING          : QUOTED ;
UNCLOSED_STRING : UNCLOSED_QUOTED ;
WORD            : ~[ \t\f\u000B\n#"\u201C\u201D\u201E]+ ;
NEWLINE         : '\n' ;
COMMENT         : '#' ~'\n'* -> channel(HIDDEN) ;
SPACE           : BLANK+ -> skip ;
