// GameFilm's aux input file: the data that a drawing cannot hold. A line belongs to the record above it.
grammar Axi;
options { caseInsensitive = true; superClass = ParserBase; }
import Tracks;

file : line* EOF ;
line : (record | track | segment | profile+ | named | presentation | heading) (NEWLINE | EOF) | NEWLINE ;

record
  : kind=('SHOT' | 'LEADIN' | 'LEADOUT' | 'LOOP') name=tag
  | kind='HYPER' name=tag hyper
  | kind=('BURN' | 'SWITCH') name=tag (profile+ | named)?
  | kind='RELAY' name=tag count=tag
  | kind='CHANGEDISK' name=tag disk=NUMBER
  ;
