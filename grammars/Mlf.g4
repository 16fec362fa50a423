// GameFilm's master list file: every component, with its links. A line belongs to the record above it.
grammar Mlf;
options { caseInsensitive = true; superClass = ParserBase; }
import Tracks;

file : line* EOF ;
line : (record | type | filmRule | data | links | backlinks | track | segment) (NEWLINE | EOF) | NEWLINE ;

record    : (film='FILM' | 'CONTROL') tag ;
type      : 'TYPE' WORD ;
filmRule  : 'RULE' WORD ;
// A lone value is a disk's number or a count's tag, as the record's type decides.
data      : 'DATA' (hyper | profile+ | tag) ;
links     : 'LINK' tag+ ;
backlinks : 'BACKLINK' tag+ ;
