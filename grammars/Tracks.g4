// What GameFilm's AXI and MLF have in common: tracks, profiles, the lines that present a film, and their tokens.
grammar Tracks;
import Common;

track    : TRACK (FROM tag)? segment? ;
segment  : first=(NUMBER | TIME) last=lastFrame voice subtitle (profile points | named)? ;
hyper    : first=(NUMBER | TIME) last=lastFrame message clicks ;
profile  : NUMBER score score score score ;
named    : SCORE+ ;

presentation : VIDEO fileName | CHOICES label label | ENDING STRING? ;
heading      : INCLUDE fileName | TITLE STRING ;

// Each of these is a rule so that an error can name the field that is missing.
lastFrame : NUMBER | TIME ;
voice     : STRING ;
subtitle  : STRING ;
message   : STRING ;
score     : NUMBER ;
points    : NUMBER ;
clicks    : NUMBER ;
fileName  : STRING ;
label     : STRING ;

// No keyword is reserved.
tag : ~(NEWLINE | STRING | UNCLOSED_STRING) ;

TRACK   : 'TRACK' ;
FROM    : 'FROM' ;
VIDEO   : 'VIDEO' ;
CHOICES : 'CHOICES' ;
ENDING  : 'ENDING' ;
INCLUDE : 'INCLUDE' ;
TITLE   : 'TITLE' ;

NUMBER          : [+-]? [0-9]+ ;
// It is always a mistake for a frame, and is a token so that the message can give that frame.
TIME            : [0-9]+ ('.' [0-9]+ 's'? | 'm'? 's' | (':' [0-9]+)+ ([.,] [0-9]+)?) ;
SCORE           : ~[ \t\f\u000B\n#"\u201C\u201D\u201E+\-]+ [+-] [0-9]+ ;
STRING          : QUOTED ;
UNCLOSED_STRING : UNCLOSED_QUOTED ;
WORD            : ~[ \t\f\u000B\n#"\u201C\u201D\u201E]+ ;
NEWLINE         : '\n' ;
COMMENT         : '#' ~'\n'* -> channel(HIDDEN) ;
SPACE           : BLANK+ -> skip ;
