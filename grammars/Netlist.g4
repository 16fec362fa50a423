// A Racal-Redac netlist, as OrCAD exports it. `.REM` names the net whose pins follow, on any number of lines.
grammar Netlist;
options { caseInsensitive = true; superClass = ParserBase; }
import Common;

file : line* EOF ;
line : (REMARK | DIRECTIVE | pin+) (NEWLINE | EOF) | NEWLINE ;
pin  : part=(WORD | NUMBER) number=NUMBER ;

REMARK    : '.REM' (BLANK ~'\n'*)? ;
DIRECTIVE : '.' ('PCB' | 'CON' | 'COD' | 'EOD') (BLANK ~'\n'*)? ;
NUMBER    : [0-9]+ ;
WORD      : ~[ \t\f\u000B\n]+ ;
NEWLINE   : '\n' ;
SPACE     : BLANK+ -> skip ;
