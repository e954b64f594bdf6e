// What the server sends and takes. Do not edit: `npm run types` writes it.

export type paths = Record<string, never>;
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        /**
         * Add
         * @description Points for the player in turn end the turn, even if there are none.
         */
        Add: {
            /**
             * Player
             * Format: player
             */
            player: string;
            /** Points */
            points: number;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "add";
        };
        /** Adjust */
        Adjust: {
            /** Points */
            points: number;
            /**
             * Player
             * Format: player
             */
            player: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "adjust";
        };
        /** Amendment */
        Amendment: {
            /**
             * Changes
             * @description A `target` of -N is the move that the Nth change made.
             */
            changes: components["schemas"]["Change_Annotated_Move__GetPydanticSchema__-Input"][];
            /** Revision */
            revision: number;
        };
        /** Answer */
        Answer: {
            /** Game */
            game: number;
            /** Question */
            question: string;
            choice: components["schemas"]["rules__referee__doubts__Choice-Input"];
        };
        /** Answers */
        Answers: {
            /**
             * Faces
             * @description By class name; 0 for what is no die, -1 for the model to read it.
             * @default {}
             */
            faces: {
                [key: string]: number;
            };
            /**
             * Own Classes
             * @description Keep the files' own classes.
             */
            own_classes?: boolean | null;
            /**
             * Mend
             * @description Mend a doubt, or take labels as they are.
             */
            mend?: boolean | null;
            /**
             * Update
             * @description Relabel pictures that it has already.
             * @default false
             */
            update: boolean;
        };
        /** Bank */
        Bank: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "bank";
        };
        /** Birthday */
        Birthday: {
            /** Month */
            month: number;
            /** Day */
            day: number;
        };
        /**
         * Board
         * @description Each game adds its own parts.
         */
        Board: {
            /** Stage */
            stage: string;
            /** Headline */
            headline: string;
            /** Instruction */
            instruction: string;
            /** Throw */
            throw: string | null;
            /** Whole Turn */
            whole_turn: string | null;
            /**
             * Dice To Throw
             * @default 0
             */
            dice_to_throw: number;
            /**
             * Roll
             * @default []
             */
            roll: components["schemas"]["DieView"][];
            /**
             * Marks
             * @default {}
             */
            marks: {
                [key: string]: string;
            };
            /**
             * Printed
             * @default []
             */
            printed: number[];
        };
        /** Body_accept_api_games__game__accept_post */
        Body_accept_api_games__game__accept_post: {
            /** Revision */
            revision: number;
        };
        /** Body_redo_in_api_games__game__redo_post */
        Body_redo_in_api_games__game__redo_post: {
            /** Revision */
            revision: number;
        };
        /** Body_undo_in_api_games__game__undo_post */
        Body_undo_in_api_games__game__undo_post: {
            /** Revision */
            revision: number;
        };
        /**
         * Bonus
         * @description Clears one of `player`'s boxes worth `face` in `round`, which counts from 1.
         */
        Bonus: {
            /**
             * Player
             * Format: player
             */
            player: string;
            /** Round */
            round: number;
            /** Box worth */
            face: number;
            /** Which box */
            box?: number | null;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "bonus";
        };
        /** BonusView */
        BonusView: {
            /** Title */
            title: string;
            /** After */
            after: string;
            /** Target */
            target: number;
            /** Points */
            points: number;
        };
        /** BoxView */
        BoxView: {
            /** Face */
            face: number;
            /** Points */
            points: number;
            /** Cleared */
            cleared: boolean;
            /** Clearable */
            clearable: boolean;
        };
        /** Boxed */
        Boxed: {
            /** Box */
            box: [
                number,
                number,
                number,
                number
            ];
        };
        /** CameraChoice */
        CameraChoice: {
            /**
             * Choice
             * @enum {string}
             */
            choice: "off" | "demo" | "webcam" | "stream";
            /**
             * Index
             * @default 0
             */
            index: number;
            /**
             * Full Hd
             * @description 1080p from webcams; remembered.
             */
            full_hd?: boolean | null;
            /**
             * Url
             * @default
             */
            url: string;
            /**
             * Game
             * @description Which demo.
             * @default rollacka
             */
            game: string;
        };
        /** CameraView */
        CameraView: {
            /** Choice */
            choice: string;
            /**
             * State
             * @enum {string}
             */
            state: "off" | "starting" | "on" | "missing" | "ended";
            /**
             * Message
             * @default
             */
            message: string;
            /**
             * Turned
             * @default 0
             */
            turned: number;
            /** Activity */
            activity: ("waiting" | "hand" | "reading" | "blind") | null;
            /**
             * Browser
             * @default
             */
            browser: string;
        };
        /** ChangeView */
        ChangeView: {
            /** Revision */
            revision: number;
            /**
             * Source
             * @enum {string}
             */
            source: "camera" | "person";
            /** Text */
            text: string;
        };
        /**
         * Change
         * @description A move, or an edit of entry `target`: amend its move, insert before it, or retract it.
         */
        "Change_Annotated_Move__GetPydanticSchema__-Input": {
            /**
             * Action
             * @enum {string}
             */
            action: "move" | "amend" | "insert" | "retract";
            /** Move */
            move?: (components["schemas"]["Numbers"] | components["schemas"]["Roll"] | components["schemas"]["Keep"] | components["schemas"]["WholeTurn"] | components["schemas"]["Bonus"] | components["schemas"]["Join"] | components["schemas"]["Leave"] | components["schemas"]["Finish"] | components["schemas"]["Rename"] | components["schemas"]["Reseat"] | components["schemas"]["Up"] | components["schemas"]["Adjust"] | components["schemas"]["Pause"] | components["schemas"]["Resume"] | components["schemas"]["Opening"] | components["schemas"]["Starts"] | components["schemas"]["Placement"] | components["schemas"]["Deal"] | components["schemas"]["TakeBack"] | components["schemas"]["End"] | components["schemas"]["Points"] | components["schemas"]["DeckEmpty"] | components["schemas"]["Lying"] | components["schemas"]["Score"] | components["schemas"]["Stand"] | components["schemas"]["Bank"] | components["schemas"]["Stop"] | components["schemas"]["Add"]) | null;
            /** Target */
            target?: number | null;
        };
        /**
         * Change
         * @description A move, or an edit of entry `target`: amend its move, insert before it, or retract it.
         */
        "Change_Annotated_Move__GetPydanticSchema__-Output": {
            /**
             * Action
             * @enum {string}
             */
            action: "move" | "amend" | "insert" | "retract";
            /** Move */
            move: (components["schemas"]["Numbers"] | components["schemas"]["Roll"] | components["schemas"]["Keep"] | components["schemas"]["WholeTurn"] | components["schemas"]["Bonus"] | components["schemas"]["Join"] | components["schemas"]["Leave"] | components["schemas"]["Finish"] | components["schemas"]["Rename"] | components["schemas"]["Reseat"] | components["schemas"]["Up"] | components["schemas"]["Adjust"] | components["schemas"]["Pause"] | components["schemas"]["Resume"] | components["schemas"]["Opening"] | components["schemas"]["Starts"] | components["schemas"]["Placement"] | components["schemas"]["Deal"] | components["schemas"]["TakeBack"] | components["schemas"]["End"] | components["schemas"]["Points"] | components["schemas"]["DeckEmpty"] | components["schemas"]["Lying"] | components["schemas"]["Score"] | components["schemas"]["Stand"] | components["schemas"]["Bank"] | components["schemas"]["Stop"] | components["schemas"]["Add"]) | null;
            /** Target */
            target: number | null;
        };
        /**
         * Check
         * @description One thing that a trial throw shows about the camera.
         */
        Check: {
            /** Name */
            name: string;
            /** Passed */
            passed: boolean | null;
            /** Advice */
            advice: string;
        };
        /** Choice */
        "Choice-Output": {
            /** Label */
            label: string;
            /** Face */
            face: number | null;
            /** Id */
            id: number | null;
            /**
             * Outcome
             * @default
             */
            outcome: string;
            /**
             * Likely
             * @default true
             */
            likely: boolean;
        };
        /** ClassFound */
        ClassFound: {
            /** Name */
            name: string;
            /** Labels */
            labels: number;
            /** Face */
            face: number | null;
        };
        /**
         * ColumnView
         * @description One player's card.
         */
        ColumnView: {
            /** Filled */
            filled: {
                [key: string]: components["schemas"]["Entry"];
            };
            /** Towards */
            towards: number[];
            /** Bonuses */
            bonuses: number[];
            /** Saved Throws */
            saved_throws: number;
        };
        /** Complaint */
        Complaint: {
            /**
             * Note
             * @description What went wrong.
             * @default
             */
            note: string;
            /**
             * Footage
             * @description The `id` of footage to include.
             * @default
             */
            footage: string;
        };
        /** Control */
        Control: {
            /** Name */
            name: string;
            /** Label */
            label: string;
            /**
             * Type
             * @enum {string}
             */
            type: "flag" | "choice" | "number" | "player" | "name" | "faces";
            /** Choices */
            choices: {
                [key: string]: string;
            };
            /** Required */
            required: boolean;
            /** Default */
            default: boolean | number | string | null;
            /** Least */
            least: number;
            /** Most */
            most: number | null;
        };
        /** Correction */
        Correction: {
            /** Game */
            game: number;
            /** Revision */
            revision: number;
            /**
             * Track
             * @description A die of the game, or one in the picture.
             */
            track: number;
            /**
             * Face
             * @description 0 says that a thing in the picture is not a die.
             */
            face: number;
        };
        /** Counts */
        Counts: {
            /** Pictures */
            pictures: {
                [key: string]: number;
            };
            /** Labels */
            labels: {
                [key: string]: number;
            };
            /** Faces */
            faces: {
                [key: string]: number;
            };
            /** Colours */
            colours: {
                [key: string]: number;
            };
            /** Findings */
            findings: number;
            /** Top Faces */
            top_faces: number;
        };
        /** Crop */
        Crop: {
            /** Picture */
            picture: number;
            label: components["schemas"]["Label"];
            /** Image */
            image: string;
        };
        /** Deal */
        Deal: {
            /**
             * Card
             * @enum {string}
             */
            slot: "A" | "B" | "C" | "D";
            /** Faces */
            faces: number[];
            /** Points */
            points?: number | null;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "card";
        };
        /** DeckEmpty */
        DeckEmpty: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "deck-empty";
        };
        /** Description */
        Description: {
            /** Title */
            title: string;
            /** Intro */
            intro: string;
            /** Guide */
            guide: {
                [key: string]: string;
            };
            /** Early Finish */
            early_finish: string;
            /** Most Players */
            most_players: number;
            /** Birthdays */
            birthdays: boolean;
            /** Has Demo */
            has_demo: boolean;
            /** Copyable */
            copyable: boolean;
            /** Options */
            options: components["schemas"]["Control"][];
            /** Moves */
            moves: {
                [key: string]: components["schemas"]["Control"][];
            };
        };
        /** DieView */
        DieView: {
            /** Track */
            track: number;
            /** Face */
            face: number;
        };
        /**
         * Doubt
         * @description Why the labels as a whole look wrong.
         */
        Doubt: {
            /** Cause */
            cause: string;
            /** Mend */
            mend: string;
            /** Sheet */
            sheet: string;
        };
        /** Draft */
        Draft: {
            /**
             * Changes
             * @description A `target` of -N is the move that the Nth change made.
             */
            changes: components["schemas"]["Change_Annotated_Move__GetPydanticSchema__-Input"][];
        };
        /** Edit */
        Edit: {
            /** Game */
            game: number;
            /** Revision */
            revision: number;
        };
        /** Editable */
        Editable: {
            /** Name */
            name: string;
            /** Version */
            version: string;
            /**
             * Definition
             * @description The keys of a game's file.
             */
            definition: {
                [key: string]: unknown;
            };
        };
        /** End */
        End: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "end";
        };
        /** Entry */
        Entry: {
            /** Box */
            box: string;
            /** Faces */
            faces: number[];
            /** Points */
            points: number;
            /** Bonus */
            bonus: number;
            /** Turn */
            turn: number;
        };
        /** Finding */
        Finding: {
            /** Box */
            box: [
                number,
                number,
                number,
                number
            ];
            /** Read */
            read: number | null;
            /** Face */
            face: number;
            /** Confidence */
            confidence: number;
            /** Label */
            label: number | null;
        };
        /** Finish */
        Finish: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "finish";
        };
        /** Footage */
        Footage: {
            /** Id */
            id: string;
            /** Frames */
            frames: components["schemas"]["ReplayFrame"][];
        };
        /** Found */
        Found: {
            /** Pictures */
            pictures: number;
            /** Unlabelled */
            unlabelled: number;
            /** Videos */
            videos: number;
            /** Names */
            names: components["schemas"]["ClassFound"][];
            /** Classes */
            classes: string[];
            /** Own Classes */
            own_classes: boolean;
            /** Splits */
            splits: {
                [key: string]: number;
            };
            /** Relabelled */
            relabelled: number;
            /** Relabelled Checked */
            relabelled_checked: number;
            /** Problems */
            problems: string[];
            /** Left Out */
            left_out: string[];
            doubt: components["schemas"]["Doubt"] | null;
        };
        /** FreeRoll */
        FreeRoll: {
            /**
             * Game
             * @default free-roll
             * @constant
             */
            game: "free-roll";
            /** Players */
            players: string[];
            /**
             * Demo
             * @default false
             */
            demo: boolean;
            /**
             * Film
             * @default
             */
            film: string;
            /** Zones */
            zones: {
                [key: string]: components["schemas"]["Zone"];
            };
        };
        /** FreeRollBoard */
        FreeRollBoard: {
            /** Stage */
            stage: string;
            /** Headline */
            headline: string;
            /** Instruction */
            instruction: string;
            /** Throw */
            throw: string | null;
            /** Whole Turn */
            whole_turn: string | null;
            /**
             * Dice To Throw
             * @default 0
             */
            dice_to_throw: number;
            /**
             * Roll
             * @default []
             */
            roll: components["schemas"]["DieView"][];
            /**
             * Marks
             * @default {}
             */
            marks: {
                [key: string]: string;
            };
            /**
             * Printed
             * @default []
             */
            printed: number[];
            /** Lying */
            lying: components["schemas"]["DieView"][];
            /** Sums */
            sums: number[];
        };
        /** GameView */
        GameView: {
            /** Id */
            id: number;
            /** Revision */
            revision: number;
            /** Setup */
            setup: components["schemas"]["Rollacka"] | components["schemas"]["RollForIt"] | components["schemas"]["ScorePad"] | components["schemas"]["FreeRoll"] | components["schemas"]["KeepingSetup"];
            /** Board */
            board: components["schemas"]["RollackaBoard"] | components["schemas"]["RollForItBoard"] | components["schemas"]["KeepingBoard"] | components["schemas"]["ScorePadBoard"] | components["schemas"]["FreeRollBoard"];
            /** Seat */
            seat: number;
            /** Seats */
            seats: components["schemas"]["SeatView"][];
            /** Begun */
            begun: boolean;
            /** Mid Turn */
            mid_turn: boolean;
            /** Paused */
            paused: boolean;
            /** Lowest Wins */
            lowest_wins: boolean;
            /** Finished */
            finished: boolean;
            /** Provisional */
            provisional: boolean;
            /** If Accepted */
            if_accepted: {
                [key: string]: number;
            } | null;
            /** Winners */
            winners: string[];
            /** Zones */
            zones: {
                [key: string]: components["schemas"]["Zone"];
            };
            /** Seen */
            seen: {
                [key: string]: components["schemas"]["SeenView"];
            };
            /** Loose */
            loose: number[];
            last_throw: components["schemas"]["ThrowView"] | null;
            /** Questions */
            questions: components["schemas"]["QuestionView"][];
            /** Probabilities */
            probabilities: number[];
            /** Doubts */
            doubts: components["schemas"]["QuestionView"][];
            /** Calls */
            calls: string[];
            /** Cheers */
            cheers: string[];
            undoes: components["schemas"]["ChangeView"] | null;
            redoes: components["schemas"]["ChangeView"] | null;
            reverted: components["schemas"]["ChangeView"] | null;
            second_thought: components["schemas"]["ChangeView"] | null;
        };
        /** HTTPValidationError */
        HTTPValidationError: {
            /** Detail */
            detail?: components["schemas"]["ValidationError"][];
        };
        /**
         * HandView
         * @description Dice that have no box yet. Once ended, their reason is named `waiting-TURN`.
         */
        HandView: {
            /** Seat */
            seat: number;
            /** Faces */
            faces: number[];
            /** Turn */
            turn: number;
            /** Ended */
            ended: boolean;
            /** Offers */
            offers: {
                [key: string]: components["schemas"]["Entry"];
            };
        };
        /** Handover */
        Handover: {
            /**
             * Turn
             * @description As on the timeline.
             */
            turn: number;
            /** Player */
            player: string;
            /**
             * Onwards
             * @description The turns since move along with it.
             * @default false
             */
            onwards: boolean;
            /**
             * Swap
             * @description Its player gets the other's next turn.
             * @default false
             */
            swap: boolean;
        };
        /** IconAnswer */
        IconAnswer: {
            /** Add */
            add: boolean;
        };
        /** IconOffer */
        IconOffer: {
            /**
             * Due
             * @description Until it is answered, and again once the icon would be stale.
             */
            due: boolean;
        };
        /** IconPlace */
        IconPlace: {
            /** Where */
            where: string | null;
        };
        /** Invitation */
        Invitation: {
            /** Url */
            url: string;
            /**
             * Qr
             * @description A data URL.
             */
            qr: string;
            /**
             * Camera Url
             * @description Also makes the phone the camera.
             */
            camera_url: string;
            /** Camera Qr */
            camera_qr: string;
        };
        /** Job */
        Job: {
            /**
             * Running
             * @default false
             */
            running: boolean;
            /**
             * Label
             * @default
             */
            label: string;
            /**
             * Done
             * @default 0
             */
            done: number;
            /**
             * Total
             * @default 0
             */
            total: number;
            /**
             * Outcome
             * @default
             */
            outcome: string;
            /**
             * Notes
             * @default []
             */
            notes: string[];
            found?: components["schemas"]["Found"] | null;
        };
        /** Join */
        Join: {
            /**
             * Name
             * Format: name
             */
            player: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "join";
        };
        /** Keep */
        Keep: {
            /** Faces */
            faces: number[];
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "keep";
        };
        /** KeepingBoard */
        KeepingBoard: {
            /** Stage */
            stage: string;
            /** Headline */
            headline: string;
            /** Instruction */
            instruction: string;
            /** Throw */
            throw: string | null;
            /** Whole Turn */
            whole_turn: string | null;
            /**
             * Dice To Throw
             * @default 0
             */
            dice_to_throw: number;
            /**
             * Roll
             * @default []
             */
            roll: components["schemas"]["DieView"][];
            /**
             * Marks
             * @default {}
             */
            marks: {
                [key: string]: string;
            };
            /**
             * Printed
             * @default []
             */
            printed: number[];
            /** Dice */
            dice: number;
            /** Aside */
            aside: components["schemas"]["DieView"][];
            sheet: components["schemas"]["SheetView"] | null;
            stake: components["schemas"]["StakeView"] | null;
        };
        /**
         * KeepingSetup
         * @description Each of the definition's house rules is a further key.
         */
        KeepingSetup: {
            /**
             * Dice set aside are
             * @default in-view
             * @enum {string}
             */
            aside: "in-view" | "zone" | "out-of-view";
            /** Game */
            game: string;
            /** Players */
            players: string[];
            /**
             * Demo
             * @default false
             */
            demo: boolean;
            /**
             * Film
             * @default
             */
            film: string;
            /** Zones */
            zones: {
                [key: string]: components["schemas"]["Zone"];
            };
            /** Definition */
            definition: string;
        } & {
            [key: string]: unknown;
        };
        /** Label */
        Label: {
            /** Box */
            box: [
                number,
                number,
                number,
                number
            ];
            /**
             * Face
             * @description Its place among the classes, from 1; 0 for none yet.
             */
            face: number;
            /**
             * Source
             * @enum {string}
             */
            source: "model" | "person" | "imported";
        };
        /** LabelEdit */
        LabelEdit: {
            /** Picture */
            picture: number;
            before: components["schemas"]["Marks"];
            after: components["schemas"]["Marks"];
        };
        /** LanguageChoice */
        LanguageChoice: {
            /**
             * Language
             * @example de
             */
            language: string;
        };
        /** LastScore */
        LastScore: {
            /** Player */
            player: string;
            /** Points */
            points: number;
            /** Box */
            box: string;
        };
        /** League */
        League: {
            /** Title */
            title: string;
            /** Games */
            games: number;
            /** Players */
            players: components["schemas"]["Standing"][];
            /** Waiting */
            waiting: components["schemas"]["Waiting"][];
        };
        /** Leave */
        Leave: {
            /**
             * Player
             * Format: player
             */
            player: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "leave";
        };
        /** Lesson */
        Lesson: {
            /** Dataset */
            dataset: number;
            /**
             * Effort
             * @description Scales the time that it takes.
             * @default 1
             */
            effort: number;
        };
        /**
         * Loss
         * @description The throw that has just lost a turn.
         */
        Loss: {
            /** Player */
            player: string;
            /** Points */
            points: number;
            /** Dice */
            dice: components["schemas"]["DieView"][];
        };
        /**
         * Lying
         * @description Says which dice a player has at a card, when play goes on from the table as it is.
         */
        Lying: {
            /**
             * Card
             * @enum {string}
             */
            slot: "A" | "B" | "C" | "D";
            /**
             * Player
             * Format: player
             */
            player: string;
            /** Faces */
            faces: number[];
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "lying";
        };
        /** Marks */
        Marks: {
            /**
             * Labels
             * @description All, or some.
             * @default []
             */
            labels: components["schemas"]["Label"][];
            /** Source */
            source?: ("model" | "person" | "imported") | null;
            /** @description The box of a finding that is dismissed. */
            at?: components["schemas"]["Boxed"] | null;
        };
        /** Mend */
        Mend: {
            /** Label */
            label: string;
            change: components["schemas"]["Change_Annotated_Move__GetPydanticSchema__-Output"];
        };
        /** Models */
        Models: {
            /** In Use */
            in_use: number;
            /** Taught */
            taught: {
                [key: string]: components["schemas"]["Report"];
            };
            job: components["schemas"]["Job"];
            /** Lacking */
            lacking: boolean;
        };
        /** Moment */
        Moment: {
            /** Id */
            id: number;
            /** Text */
            text: string;
            /** Move */
            move: components["schemas"]["Numbers"] | components["schemas"]["Roll"] | components["schemas"]["Keep"] | components["schemas"]["WholeTurn"] | components["schemas"]["Bonus"] | components["schemas"]["Join"] | components["schemas"]["Leave"] | components["schemas"]["Finish"] | components["schemas"]["Rename"] | components["schemas"]["Reseat"] | components["schemas"]["Up"] | components["schemas"]["Adjust"] | components["schemas"]["Pause"] | components["schemas"]["Resume"] | components["schemas"]["Opening"] | components["schemas"]["Starts"] | components["schemas"]["Placement"] | components["schemas"]["Deal"] | components["schemas"]["TakeBack"] | components["schemas"]["End"] | components["schemas"]["Points"] | components["schemas"]["DeckEmpty"] | components["schemas"]["Lying"] | components["schemas"]["Score"] | components["schemas"]["Stand"] | components["schemas"]["Bank"] | components["schemas"]["Stop"] | components["schemas"]["Add"];
            /** Round */
            round: number;
            /** Turn */
            turn: number;
            /** Player */
            player: string;
            /** For Turn */
            for_turn: number;
            /** Stands */
            stands: boolean;
            /** Played */
            played: boolean;
            /** Changed */
            changed: boolean;
            /**
             * Misfit
             * @default
             */
            misfit: string;
            /** Mends */
            mends: components["schemas"]["Mend"][];
            /** Swaps */
            swaps: number | null;
            /**
             * Too Late
             * @default false
             */
            too_late: boolean;
            /** Totals */
            totals: {
                [key: string]: number;
            };
            /** Blanks */
            blanks: {
                [key: string]: components["schemas"]["Numbers"] | components["schemas"]["Roll"] | components["schemas"]["Keep"] | components["schemas"]["WholeTurn"] | components["schemas"]["Bonus"] | components["schemas"]["Join"] | components["schemas"]["Leave"] | components["schemas"]["Finish"] | components["schemas"]["Rename"] | components["schemas"]["Reseat"] | components["schemas"]["Up"] | components["schemas"]["Adjust"] | components["schemas"]["Pause"] | components["schemas"]["Resume"] | components["schemas"]["Opening"] | components["schemas"]["Starts"] | components["schemas"]["Placement"] | components["schemas"]["Deal"] | components["schemas"]["TakeBack"] | components["schemas"]["End"] | components["schemas"]["Points"] | components["schemas"]["DeckEmpty"] | components["schemas"]["Lying"] | components["schemas"]["Score"] | components["schemas"]["Stand"] | components["schemas"]["Bank"] | components["schemas"]["Stop"] | components["schemas"]["Add"];
            };
            /** Versions */
            versions: components["schemas"]["Version"][];
            shot: components["schemas"]["Shot"] | null;
        };
        /** NewDataset */
        NewDataset: {
            /** Name */
            name: string;
            /**
             * Classes
             * @default [
             *       "1",
             *       "2",
             *       "3",
             *       "4",
             *       "5",
             *       "6"
             *     ]
             */
            classes: string[];
        };
        /**
         * NewGame
         * @description The game's options, which `/api/descriptions` lists, stand beside these or in `options`.
         */
        NewGame: {
            /**
             * Game
             * @default rollacka
             */
            game: string;
            /**
             * Players
             * @description In seating order: play passes left.
             */
            players: components["schemas"]["Person"][];
            /**
             * Options
             * @default {}
             */
            options: {
                [key: string]: unknown;
            };
        } & {
            [key: string]: unknown;
        };
        /** Numbers */
        Numbers: {
            /** Faces */
            faces: number[];
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "numbers";
        };
        /**
         * Opening
         * @description One player's two dice, thrown to see who starts.
         */
        Opening: {
            /** Faces */
            faces: number[];
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "opening";
        };
        /** Original */
        Original: {
            /** Game */
            game: string;
            /**
             * Options
             * @description House rules for it to keep.
             * @default {}
             */
            options: {
                [key: string]: unknown;
            };
        };
        /** Outcome */
        Outcome: {
            /** Faces */
            faces: number[];
            /** Dice */
            dice: components["schemas"]["SeenDie"][];
            /** Picture */
            picture: string;
            /**
             * Doubt
             * @default
             */
            doubt: string;
            /**
             * To Check
             * @default -1
             */
            to_check: number;
        };
        /** Overview */
        Overview: {
            /** Classes */
            classes: string[];
            counts: components["schemas"]["Counts"];
            job: components["schemas"]["Job"];
            /** Capturing */
            capturing: boolean;
        };
        /** OwnGame */
        OwnGame: {
            /** Name */
            name: string;
            /** Title */
            title: string;
        };
        /** OwnGames */
        OwnGames: {
            /** Games */
            games: components["schemas"]["OwnGame"][];
            /** Unread */
            unread: components["schemas"]["Unread"][];
            /** Folder */
            folder: string;
        };
        /** PastGame */
        PastGame: {
            /** Id */
            id: number;
            /** Started */
            started: string;
            /** Title */
            title: string;
            /** Result */
            result: string;
            /**
             * Totals
             * @default {}
             */
            totals: {
                [key: string]: number;
            };
            /**
             * Finished
             * @default false
             */
            finished: boolean;
            /**
             * Provisional
             * @default false
             */
            provisional: boolean;
            /**
             * Damaged
             * @default false
             */
            damaged: boolean;
            /**
             * Notice
             * @default
             */
            notice: string;
        };
        /** Pause */
        Pause: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "pause";
        };
        /** Person */
        Person: {
            /** Name */
            name: string;
            birthday?: components["schemas"]["Birthday"] | null;
            /** Colour */
            colour?: ("red" | "blue" | "yellow" | "green" | "purple" | "orange" | "teal" | "pink" | "lime" | "brown" | "white" | "grey" | "black") | null;
        };
        /** PlacedView */
        PlacedView: {
            /** Seat */
            seat: number;
            /** Dice */
            dice: components["schemas"]["DieView"][];
            /** Provisional */
            provisional: number[];
        };
        /** Placement */
        Placement: {
            /**
             * Card
             * @enum {string}
             */
            slot: "A" | "B" | "C" | "D";
            /** Faces */
            faces: number[];
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "place";
        };
        /**
         * Plan
         * @description What an export would hold.
         */
        Plan: {
            /** Pictures */
            pictures: number;
            /** Left Out */
            left_out: string[];
            /** Refusal */
            refusal: string;
            /** Lacking */
            lacking: string;
        };
        /** Play */
        Play: {
            /** Game */
            game: number;
            /** Revision */
            revision: number;
            /**
             * Move
             * @example {
             *       "faces": [
             *         5,
             *         5
             *       ],
             *       "kind": "keep"
             *     }
             */
            move: components["schemas"]["Numbers"] | components["schemas"]["Roll"] | components["schemas"]["Keep"] | components["schemas"]["WholeTurn"] | components["schemas"]["Bonus"] | components["schemas"]["Join"] | components["schemas"]["Leave"] | components["schemas"]["Finish"] | components["schemas"]["Rename"] | components["schemas"]["Reseat"] | components["schemas"]["Up"] | components["schemas"]["Adjust"] | components["schemas"]["Pause"] | components["schemas"]["Resume"] | components["schemas"]["Opening"] | components["schemas"]["Starts"] | components["schemas"]["Placement"] | components["schemas"]["Deal"] | components["schemas"]["TakeBack"] | components["schemas"]["End"] | components["schemas"]["Points"] | components["schemas"]["DeckEmpty"] | components["schemas"]["Lying"] | components["schemas"]["Score"] | components["schemas"]["Stand"] | components["schemas"]["Bank"] | components["schemas"]["Stop"] | components["schemas"]["Add"];
        };
        /** PlayerView */
        PlayerView: {
            /** Name */
            name: string;
            /** Colour */
            colour: string;
            /** Cards */
            cards: number[];
            /** Free Dice */
            free_dice: number;
        };
        /** Points */
        Points: {
            /**
             * Card
             * @enum {string}
             */
            slot: "A" | "B" | "C" | "D";
            /** Points */
            points: number;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "points";
        };
        /** QuestionView */
        QuestionView: {
            /** Id */
            id: string;
            /** Text */
            text: string;
            /** Choices */
            choices: components["schemas"]["Choice-Output"][];
            /** Has Picture */
            has_picture: boolean;
            /** Unseen */
            unseen: boolean;
            /** Dice */
            dice: components["schemas"]["SeenDie"][];
            /** Seats */
            seats: number[];
            /** Probability */
            probability: number;
            /** Turn */
            turn: number;
            /** Round */
            round: number;
            /** Past */
            past: boolean;
            /** Step */
            step: number | null;
        };
        /**
         * Read
         * @description A die, or what may be one, as a model reads it.
         */
        Read: {
            /** Box */
            box: [
                number,
                number,
                number,
                number
            ];
            /** Probabilities */
            probabilities: number[];
            /** Counted */
            counted: boolean;
            /**
             * Dismissed
             * @default false
             */
            dismissed: boolean;
        };
        /**
         * Reason
         * @description Why one score is what it is.
         */
        Reason: {
            /** Title */
            title: string;
            /** Step */
            step: number;
            /** Rule */
            rule: string;
            /** Sum */
            sum: string;
        };
        /** Recent */
        Recent: {
            /** Id */
            id: number;
            /** Game */
            game: string;
            /** Title */
            title: string;
            /** Options */
            options: {
                [key: string]: unknown;
            };
        };
        /** RecordingView */
        RecordingView: {
            /**
             * On
             * @default false
             */
            on: boolean;
            /**
             * File
             * @description The one being written, or the last.
             */
            file?: string | null;
            /**
             * Megabytes
             * @default 0
             */
            megabytes: number;
            /**
             * Budget Megabytes
             * @description The most that this file may take.
             * @default 0
             */
            budget_megabytes: number;
            /**
             * Problem
             * @description Why it stopped by itself.
             */
            problem?: string | null;
        };
        /** Rename */
        Rename: {
            /** Seat */
            seat: number;
            /**
             * Name
             * Format: name
             */
            player: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "rename";
        };
        /** ReplayFrame */
        ReplayFrame: {
            /**
             * Seconds
             * @description From the picture; negative before it.
             */
            seconds: number;
            /**
             * Picture
             * @description A data URL.
             */
            picture: string;
        };
        /** Report */
        Report: {
            /** Dataset */
            dataset: string;
            /**
             * Classes
             * @default [
             *       "1",
             *       "2",
             *       "3",
             *       "4",
             *       "5",
             *       "6"
             *     ]
             */
            classes: string[];
            /** Taught From */
            taught_from: number;
            held_back: components["schemas"]["Scores"];
            ordinary: components["schemas"]["Scores"];
            /** Ordinary Still Read */
            ordinary_still_read: boolean;
            /** Pairs */
            pairs: number;
            /**
             * Caveats
             * @default []
             */
            caveats: string[];
        };
        /** Reseat */
        Reseat: {
            /** Seat */
            seat: number;
            /**
             * Player
             * Format: player
             */
            player: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "seat";
        };
        /** Resume */
        Resume: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "resume";
        };
        /** Rewritten */
        Rewritten: {
            /**
             * Definition
             * @description The keys of a game's file.
             */
            definition: {
                [key: string]: unknown;
            };
            /**
             * Version
             * @description The one that was changed.
             */
            version: string;
        };
        /** Roll */
        Roll: {
            /** Faces */
            faces: number[];
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "roll";
        };
        /** RollForIt */
        RollForIt: {
            /**
             * Game
             * @default roll-for-it
             * @constant
             */
            game: "roll-for-it";
            /** Players */
            players: string[];
            /**
             * Demo
             * @default false
             */
            demo: boolean;
            /**
             * Film
             * @default
             */
            film: string;
            /** Zones */
            zones: {
                [key: string]: components["schemas"]["Zone"];
            };
            /** Deck Seed */
            deck_seed: number | null;
            /**
             * Winning Score
             * @default 40
             */
            winning_score: number;
        };
        /** RollForItBoard */
        RollForItBoard: {
            /** Stage */
            stage: string;
            /** Headline */
            headline: string;
            /** Instruction */
            instruction: string;
            /** Throw */
            throw: string | null;
            /** Whole Turn */
            whole_turn: string | null;
            /**
             * Dice To Throw
             * @default 0
             */
            dice_to_throw: number;
            /**
             * Roll
             * @default []
             */
            roll: components["schemas"]["DieView"][];
            /**
             * Marks
             * @default {}
             */
            marks: {
                [key: string]: string;
            };
            /**
             * Printed
             * @default []
             */
            printed: number[];
            /** Slots */
            slots: components["schemas"]["SlotView"][];
            /** Players */
            players: components["schemas"]["PlayerView"][];
            /** Can Take Back */
            can_take_back: boolean;
            /** Can End */
            can_end: boolean;
            /** Notice */
            notice: string;
        };
        /** Rollacka */
        Rollacka: {
            /**
             * Dice set aside are
             * @default in-view
             * @enum {string}
             */
            aside: "in-view" | "zone" | "out-of-view";
            /**
             * Rounds
             * @default 8
             */
            rounds: number;
            /**
             * House rule “one is enough”: a turn of just one of the numbers is a ROLLACKA! too
             * @default false
             */
            one_is_enough: boolean;
            /**
             * Game
             * @default rollacka
             * @constant
             */
            game: "rollacka";
            /** Players */
            players: string[];
            /**
             * Demo
             * @default false
             */
            demo: boolean;
            /**
             * Film
             * @default
             */
            film: string;
            /** Zones */
            zones: {
                [key: string]: components["schemas"]["Zone"];
            };
        };
        /** RollackaBoard */
        RollackaBoard: {
            /** Stage */
            stage: string;
            /** Headline */
            headline: string;
            /** Instruction */
            instruction: string;
            /** Throw */
            throw: string | null;
            /** Whole Turn */
            whole_turn: string | null;
            /**
             * Dice To Throw
             * @default 0
             */
            dice_to_throw: number;
            /**
             * Roll
             * @default []
             */
            roll: components["schemas"]["DieView"][];
            /**
             * Marks
             * @default {}
             */
            marks: {
                [key: string]: string;
            };
            /**
             * Printed
             * @default []
             */
            printed: number[];
            /** Round */
            round: number;
            /** Dice Per Round */
            dice_per_round: number[];
            /** Numbers */
            numbers: components["schemas"]["DieView"][];
            /** Aside */
            aside: components["schemas"]["DieView"][];
            /** Cards */
            cards: components["schemas"]["ScorecardView"][];
        };
        /**
         * RowView
         * @description A line of the card. The reason for its score is named `SEAT-ID`.
         */
        RowView: {
            /** Id */
            id: string;
            /** Box */
            box: string;
            /** Title */
            title: string;
            /** Picture */
            picture: number[];
            /** Hint */
            hint: string;
        };
        /**
         * Score
         * @description Fills a box with the dice that have waited longest: that player's, or else anyone's.
         */
        Score: {
            /** Box */
            box: string;
            /**
             * Player
             * Format: player
             */
            player?: string | null;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "score";
        };
        /** ScorePad */
        ScorePad: {
            /**
             * What the game is called
             * Format: name
             * @default
             */
            game_name: string;
            /**
             * Target, or 0 for none
             * @default 0
             */
            target: number;
            /**
             * The lowest total wins
             * @default false
             */
            lowest_wins: boolean;
            /**
             * Game
             * @default score-pad
             * @constant
             */
            game: "score-pad";
            /** Players */
            players: string[];
            /**
             * Demo
             * @default false
             */
            demo: boolean;
            /**
             * Film
             * @default
             */
            film: string;
            /** Zones */
            zones: {
                [key: string]: components["schemas"]["Zone"];
            };
        };
        /** ScorePadBoard */
        ScorePadBoard: {
            /** Stage */
            stage: string;
            /** Headline */
            headline: string;
            /** Instruction */
            instruction: string;
            /** Throw */
            throw: string | null;
            /** Whole Turn */
            whole_turn: string | null;
            /**
             * Dice To Throw
             * @default 0
             */
            dice_to_throw: number;
            /**
             * Roll
             * @default []
             */
            roll: components["schemas"]["DieView"][];
            /**
             * Marks
             * @default {}
             */
            marks: {
                [key: string]: string;
            };
            /**
             * Printed
             * @default []
             */
            printed: number[];
            /** Lying */
            lying: components["schemas"]["DieView"][];
            /** Points */
            points: number[][];
            /** Earlier */
            earlier: number[];
            /**
             * Most Points
             * @default 999999
             */
            most_points: number;
        };
        /** ScorecardView */
        ScorecardView: {
            /** Player */
            player: string;
            /** Turns */
            turns: components["schemas"]["TurnView"][];
            /** Total */
            total: number;
            /** Bonuses */
            bonuses: number;
        };
        /** Scored */
        Scored: {
            /** Title */
            title: string;
            /** Points */
            points: number;
        };
        /** Scores */
        Scores: {
            /** Photos */
            photos: number;
            /** Dice */
            dice: number;
            /** Errors Before */
            errors_before: number;
            /** Errors After */
            errors_after: number;
        };
        /** SeatView */
        SeatView: {
            /** Name */
            name: string;
            /** Total */
            total: number;
            /** Place */
            place: number | null;
            /** Left */
            left: boolean;
            /** Adjustments */
            adjustments: number[];
            /** Race */
            race: number[];
        };
        /**
         * SeenDie
         * @description Of a new track, what `thrown` and `was` leave is the chance of an unknown die put down.
         */
        SeenDie: {
            /** Track */
            track: number;
            /** Face */
            face: number;
            /**
             * Motion
             * @enum {string}
             */
            motion: "untouched" | "carried" | "knocked" | "tumbled" | "placed" | "found";
            /**
             * Sure
             * @default true
             */
            sure: boolean;
            /**
             * Probabilities
             * @default []
             */
            probabilities: number[];
            /**
             * Centre Xy
             * @default [
             *       0,
             *       0
             *     ]
             */
            centre_xy: [
                number,
                number
            ];
            /**
             * Size
             * @default 0
             */
            size: number;
            /**
             * Colour
             * @default
             */
            colour: string;
            /**
             * Tint
             * @default []
             */
            tint: number[];
            /**
             * Thrown
             * @default 0
             */
            thrown: number;
            /**
             * Was
             * @default []
             */
            was: [
                number,
                number
            ][];
        };
        /**
         * SeenView
         * @description What the referee takes a die in the picture to show; 0 if it is not a die.
         */
        SeenView: {
            /** Face */
            face: number;
            /** Sure */
            sure: boolean;
        };
        /**
         * Setup
         * @description A subclass describes a game. An instance holds the choices that are stored with one play.
         */
        Setup: {
            /** Game */
            game: string;
            /** Players */
            players: string[];
            /**
             * Demo
             * @default false
             */
            demo: boolean;
            /**
             * Film
             * @default
             */
            film: string;
            /** Zones */
            zones: {
                [key: string]: components["schemas"]["Zone"];
            };
        };
        /**
         * Sheet
         * @description A picture's labels. Its `source` says who vouches that no die is left out.
         */
        Sheet: {
            /** Id */
            id: number;
            /** Name */
            name: string;
            /**
             * Source
             * @enum {string}
             */
            source: "model" | "person" | "imported";
            /** Labels */
            labels: components["schemas"]["Label"][];
            /** Seen */
            seen: components["schemas"]["Read"][];
            /** Findings */
            findings: components["schemas"]["Finding"][];
        };
        /** SheetView */
        SheetView: {
            /** Rows */
            rows: components["schemas"]["RowView"][];
            /** Bonuses */
            bonuses: components["schemas"]["BonusView"][];
            /** Cards */
            cards: components["schemas"]["ColumnView"][];
            /** Hands */
            hands: components["schemas"]["HandView"][];
            /** On Show */
            on_show: number[];
            /** Throws Left */
            throws_left: number;
            /** Keeps */
            keeps: number[][] | null;
            /** Typed Whole */
            typed_whole: boolean;
            last_score: components["schemas"]["LastScore"] | null;
        };
        /** Shot */
        Shot: {
            /** Entry */
            entry: number;
            /** Has Replay */
            has_replay: boolean;
            /** Dice */
            dice: components["schemas"]["SeenDie"][];
            /** Tracks */
            tracks: number[];
        };
        /** SlotView */
        SlotView: {
            /** Slot */
            slot: string;
            /** Pictured */
            pictured: components["schemas"]["DieView"][];
            /** Points */
            points: number;
            /** Awaited */
            awaited: boolean;
            /** Placed */
            placed: components["schemas"]["PlacedView"][];
            /** Offer */
            offer: number[];
            /** Offer Wins */
            offer_wins: boolean;
            /** Chance */
            chance: string;
        };
        /**
         * Stake
         * @description How the turn stands once those dice of the throw are set aside.
         */
        Stake: {
            /** Faces */
            faces: number[];
            /** Points */
            points: number;
            /** Dice */
            dice: number;
            /** Risk */
            risk: number;
            /** May Bank */
            may_bank: boolean;
        };
        /**
         * StakeTurn
         * @description The reason for each throw's points is named `NUMBER-THROW`, from 0.
         */
        StakeTurn: {
            /** Number */
            number: number;
            /** Nth */
            nth: number;
            /** Seat */
            seat: number;
            /** Carried */
            carried: number;
            /** Kept */
            kept: number[][];
            /** Throws */
            throws: number[];
            /**
             * Ending
             * @enum {string}
             */
            ending: "banked" | "bust" | "short" | "over";
            /** Banked */
            banked: number;
        };
        /** StakeView */
        StakeView: {
            /** Bust Name */
            bust_name: string;
            /** Chooses */
            chooses: boolean;
            /** Stakes */
            stakes: components["schemas"]["Stake"][];
            /** Least Bank */
            least_bank: number;
            /** May Pass */
            may_pass: boolean;
            /** Passes To */
            passes_to: string;
            piggyback: components["schemas"]["Stake"] | null;
            loss: components["schemas"]["Loss"] | null;
            /** Turns */
            turns: components["schemas"]["StakeTurn"][][];
        };
        /**
         * Stand
         * @description Ends the turn on those dice, so that play can go on before their box is chosen.
         */
        Stand: {
            /** Faces */
            faces: number[];
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "stand";
        };
        /** Standing */
        Standing: {
            /** Name */
            name: string;
            /** Played */
            played: number;
            /** Wins */
            wins: number;
            /** Average */
            average: number | null;
            /** Best */
            best: number | null;
            /** Ahead Of */
            ahead_of: number[];
        };
        /**
         * Starts
         * @description Who starts, when the opening throws are not entered.
         */
        Starts: {
            /**
             * Player
             * Format: player
             */
            player: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "starts";
        };
        /** State */
        State: {
            /** Language */
            language: string;
            /** Edition */
            edition: string;
            game: components["schemas"]["GameView"] | null;
            camera: components["schemas"]["CameraView"];
            /** People */
            people: components["schemas"]["Person"][];
            /** Capturing */
            capturing: boolean;
            /** Other Dice */
            other_dice: string[] | null;
            /** Advice */
            advice: string[];
            /** Checks */
            checks: components["schemas"]["Check"][];
            /** Problem */
            problem: string | null;
        };
        /**
         * Stop
         * @description Ends the turn on those dice of the throw, and banks whatever the rules allow.
         *
         *     It is what a camera sees of a bank, and stays legal when one of its dice is corrected.
         */
        Stop: {
            /** Faces */
            faces: number[];
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "stop";
        };
        /** TakeBack */
        TakeBack: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "takeback";
        };
        /** Tested */
        Tested: {
            /** Counts */
            counts: number[];
            /** P Value */
            p_value: number | null;
            /** Verdict */
            verdict: string;
            /** Title */
            title: string;
        };
        /** ThrowView */
        ThrowView: {
            /** Player */
            player: string;
            /** Faces */
            faces: number[];
            /** Aside */
            aside: number[];
        };
        /**
         * Timeline
         * @description With changes drafted, the scores are those that follow if each first mend is taken.
         */
        Timeline: {
            /** Game */
            game: number;
            /** Revision */
            revision: number;
            /** Title */
            title: string;
            /** Notice */
            notice: string;
            /** Moments */
            moments: components["schemas"]["Moment"][];
            /** Blanks */
            blanks: {
                [key: string]: components["schemas"]["Numbers"] | components["schemas"]["Roll"] | components["schemas"]["Keep"] | components["schemas"]["WholeTurn"] | components["schemas"]["Bonus"] | components["schemas"]["Join"] | components["schemas"]["Leave"] | components["schemas"]["Finish"] | components["schemas"]["Rename"] | components["schemas"]["Reseat"] | components["schemas"]["Up"] | components["schemas"]["Adjust"] | components["schemas"]["Pause"] | components["schemas"]["Resume"] | components["schemas"]["Opening"] | components["schemas"]["Starts"] | components["schemas"]["Placement"] | components["schemas"]["Deal"] | components["schemas"]["TakeBack"] | components["schemas"]["End"] | components["schemas"]["Points"] | components["schemas"]["DeckEmpty"] | components["schemas"]["Lying"] | components["schemas"]["Score"] | components["schemas"]["Stand"] | components["schemas"]["Bank"] | components["schemas"]["Stop"] | components["schemas"]["Add"];
            };
            /** Reasons */
            reasons: {
                [key: string]: components["schemas"]["Reason"];
            };
            /** Stored Totals */
            stored_totals: {
                [key: string]: number;
            };
            /** Totals */
            totals: {
                [key: string]: number;
            };
            /** Winners */
            winners: string[];
            /** Provisional */
            provisional: boolean;
            /** Undoes Amendment */
            undoes_amendment: boolean;
            /** Redoes Amendment */
            redoes_amendment: boolean;
            /** Reverted */
            reverted: string;
        };
        /** Trial */
        Trial: {
            /**
             * Definition
             * @description The keys of a game's file.
             */
            definition: {
                [key: string]: unknown;
            };
            /** Faces */
            faces: number[];
        };
        /** Tried */
        Tried: {
            /**
             * Scores
             * @default []
             */
            scores: components["schemas"]["Scored"][];
            /** Remark */
            remark: string;
        };
        /** TurnView */
        TurnView: {
            /** Number */
            number: number;
            /** Boxes */
            boxes: components["schemas"]["BoxView"][];
            /** Total */
            total: number;
            /** Rollacka */
            rollacka: boolean;
            /** Provisional */
            provisional: boolean;
        };
        /** Turning */
        Turning: {
            /**
             * Degrees
             * @description Clockwise; remembered.
             * @enum {integer}
             */
            degrees: 0 | 90 | 180 | 270;
        };
        /** Undo */
        Undo: {
            /** Game */
            game: number;
            /** Revision */
            revision: number;
            /**
             * Change
             * @description The `revision` of an earlier `undoes`, to take back that change and keep what the camera has recorded since.
             */
            change?: number | null;
        };
        /** Unread */
        Unread: {
            /** File */
            file: string;
            /** Cause */
            cause: string;
        };
        /** Up */
        Up: {
            /**
             * Player
             * Format: player
             */
            player: string;
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "up";
        };
        /** ValidationError */
        ValidationError: {
            /** Location */
            loc: (string | number)[];
            /** Message */
            msg: string;
            /** Error Type */
            type: string;
            /** Input */
            input?: unknown;
            /** Context */
            ctx?: Record<string, never>;
        };
        /**
         * Version
         * @description One thing that was done to a move.
         */
        Version: {
            /** Text */
            text: string;
            /** By */
            by: string;
            /** Written */
            written: string;
            /** Undone */
            undone: boolean;
        };
        /**
         * Waiting
         * @description A finished game that counts only once its result is no longer provisional.
         */
        Waiting: {
            /** Id */
            id: number;
            /** Started */
            started: string;
        };
        /**
         * WholeTurn
         * @description A turn given only by the dice that it ended with.
         */
        WholeTurn: {
            /** Faces */
            faces: number[];
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            kind: "turn";
        };
        /** Written */
        Written: {
            /**
             * Definition
             * @description The keys of a game's file.
             */
            definition: {
                [key: string]: unknown;
            };
        };
        /**
         * Zone
         * @description Its edges are shares of the picture's width and height.
         */
        Zone: {
            /** Left */
            left: number;
            /** Top */
            top: number;
            /** Right */
            right: number;
            /** Bottom */
            bottom: number;
        };
        /** Zones */
        Zones: {
            /** Game */
            game: number;
            /**
             * Zones
             * @description Those left out go back to the suggested ones.
             */
            zones: {
                [key: string]: components["schemas"]["Zone"];
            };
        };
        /** Choice */
        "rules__referee__doubts__Choice-Input": {
            /** Label */
            label: string;
            /** Face */
            face?: number | null;
            /** Id */
            id?: number | null;
            /**
             * Outcome
             * @default
             */
            outcome: string;
            /**
             * Likely
             * @default true
             */
            likely: boolean;
        };
        /** Switch */
        server__site__api__cameras__Switch: {
            /** On */
            on: boolean;
        };
        /** Switch */
        server__site__api__datasets__Switch: {
            /**
             * On
             * @default true
             */
            on: boolean;
            /**
             * Shown
             * @description The face that every die shows, if one does.
             * @default 0
             */
            shown: number;
            /**
             * Again
             * @description Play a video from its start.
             * @default false
             */
            again: boolean;
        };
        /** Choice */
        server__site__api__teaching__Choice: {
            /** Model */
            model: number;
        };
        /**
         * OutlineView
         * @description A die in the live picture. `box` is in shares of the picture's width and height.
         */
        OutlineView: {
            /** Track */
            track: number | null;
            /** Face */
            face: number;
            /** Label */
            label: string;
            /** Sure */
            sure: boolean;
            /** Box */
            box: number[];
        };
    };
    responses: never;
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type Add = components['schemas']['Add'];
export type Adjust = components['schemas']['Adjust'];
export type Amendment = components['schemas']['Amendment'];
export type Answer = components['schemas']['Answer'];
export type Answers = components['schemas']['Answers'];
export type Bank = components['schemas']['Bank'];
export type Birthday = components['schemas']['Birthday'];
export type Board = components['schemas']['Board'];
export type BodyAcceptApiGamesGameAcceptPost = components['schemas']['Body_accept_api_games__game__accept_post'];
export type BodyRedoInApiGamesGameRedoPost = components['schemas']['Body_redo_in_api_games__game__redo_post'];
export type BodyUndoInApiGamesGameUndoPost = components['schemas']['Body_undo_in_api_games__game__undo_post'];
export type Bonus = components['schemas']['Bonus'];
export type BonusView = components['schemas']['BonusView'];
export type BoxView = components['schemas']['BoxView'];
export type Boxed = components['schemas']['Boxed'];
export type CameraChoice = components['schemas']['CameraChoice'];
export type CameraView = components['schemas']['CameraView'];
export type ChangeView = components['schemas']['ChangeView'];
export type ChangeAnnotatedMoveGetPydanticSchemaInput = components['schemas']['Change_Annotated_Move__GetPydanticSchema__-Input'];
export type ChangeAnnotatedMoveGetPydanticSchemaOutput = components['schemas']['Change_Annotated_Move__GetPydanticSchema__-Output'];
export type Check = components['schemas']['Check'];
export type ChoiceOutput = components['schemas']['Choice-Output'];
export type ClassFound = components['schemas']['ClassFound'];
export type ColumnView = components['schemas']['ColumnView'];
export type Complaint = components['schemas']['Complaint'];
export type Control = components['schemas']['Control'];
export type Correction = components['schemas']['Correction'];
export type Counts = components['schemas']['Counts'];
export type Crop = components['schemas']['Crop'];
export type Deal = components['schemas']['Deal'];
export type DeckEmpty = components['schemas']['DeckEmpty'];
export type Description = components['schemas']['Description'];
export type DieView = components['schemas']['DieView'];
export type Doubt = components['schemas']['Doubt'];
export type Draft = components['schemas']['Draft'];
export type Edit = components['schemas']['Edit'];
export type Editable = components['schemas']['Editable'];
export type End = components['schemas']['End'];
export type Entry = components['schemas']['Entry'];
export type Finding = components['schemas']['Finding'];
export type Finish = components['schemas']['Finish'];
export type Footage = components['schemas']['Footage'];
export type Found = components['schemas']['Found'];
export type FreeRoll = components['schemas']['FreeRoll'];
export type FreeRollBoard = components['schemas']['FreeRollBoard'];
export type GameView = components['schemas']['GameView'];
export type HttpValidationError = components['schemas']['HTTPValidationError'];
export type HandView = components['schemas']['HandView'];
export type Handover = components['schemas']['Handover'];
export type IconAnswer = components['schemas']['IconAnswer'];
export type IconOffer = components['schemas']['IconOffer'];
export type IconPlace = components['schemas']['IconPlace'];
export type Invitation = components['schemas']['Invitation'];
export type Job = components['schemas']['Job'];
export type Join = components['schemas']['Join'];
export type Keep = components['schemas']['Keep'];
export type KeepingBoard = components['schemas']['KeepingBoard'];
export type KeepingSetup = components['schemas']['KeepingSetup'];
export type Label = components['schemas']['Label'];
export type LabelEdit = components['schemas']['LabelEdit'];
export type LanguageChoice = components['schemas']['LanguageChoice'];
export type LastScore = components['schemas']['LastScore'];
export type League = components['schemas']['League'];
export type Leave = components['schemas']['Leave'];
export type Lesson = components['schemas']['Lesson'];
export type Loss = components['schemas']['Loss'];
export type Lying = components['schemas']['Lying'];
export type Marks = components['schemas']['Marks'];
export type Mend = components['schemas']['Mend'];
export type Models = components['schemas']['Models'];
export type Moment = components['schemas']['Moment'];
export type NewDataset = components['schemas']['NewDataset'];
export type NewGame = components['schemas']['NewGame'];
export type Numbers = components['schemas']['Numbers'];
export type Opening = components['schemas']['Opening'];
export type Original = components['schemas']['Original'];
export type Outcome = components['schemas']['Outcome'];
export type Overview = components['schemas']['Overview'];
export type OwnGame = components['schemas']['OwnGame'];
export type OwnGames = components['schemas']['OwnGames'];
export type PastGame = components['schemas']['PastGame'];
export type Pause = components['schemas']['Pause'];
export type Person = components['schemas']['Person'];
export type PlacedView = components['schemas']['PlacedView'];
export type Placement = components['schemas']['Placement'];
export type Plan = components['schemas']['Plan'];
export type Play = components['schemas']['Play'];
export type PlayerView = components['schemas']['PlayerView'];
export type Points = components['schemas']['Points'];
export type QuestionView = components['schemas']['QuestionView'];
export type Read = components['schemas']['Read'];
export type Reason = components['schemas']['Reason'];
export type Recent = components['schemas']['Recent'];
export type RecordingView = components['schemas']['RecordingView'];
export type Rename = components['schemas']['Rename'];
export type ReplayFrame = components['schemas']['ReplayFrame'];
export type Report = components['schemas']['Report'];
export type Reseat = components['schemas']['Reseat'];
export type Resume = components['schemas']['Resume'];
export type Rewritten = components['schemas']['Rewritten'];
export type Roll = components['schemas']['Roll'];
export type RollForIt = components['schemas']['RollForIt'];
export type RollForItBoard = components['schemas']['RollForItBoard'];
export type Rollacka = components['schemas']['Rollacka'];
export type RollackaBoard = components['schemas']['RollackaBoard'];
export type RowView = components['schemas']['RowView'];
export type Score = components['schemas']['Score'];
export type ScorePad = components['schemas']['ScorePad'];
export type ScorePadBoard = components['schemas']['ScorePadBoard'];
export type ScorecardView = components['schemas']['ScorecardView'];
export type Scored = components['schemas']['Scored'];
export type Scores = components['schemas']['Scores'];
export type SeatView = components['schemas']['SeatView'];
export type SeenDie = components['schemas']['SeenDie'];
export type SeenView = components['schemas']['SeenView'];
export type Setup = components['schemas']['Setup'];
export type Sheet = components['schemas']['Sheet'];
export type SheetView = components['schemas']['SheetView'];
export type Shot = components['schemas']['Shot'];
export type SlotView = components['schemas']['SlotView'];
export type Stake = components['schemas']['Stake'];
export type StakeTurn = components['schemas']['StakeTurn'];
export type StakeView = components['schemas']['StakeView'];
export type Stand = components['schemas']['Stand'];
export type Standing = components['schemas']['Standing'];
export type Starts = components['schemas']['Starts'];
export type State = components['schemas']['State'];
export type Stop = components['schemas']['Stop'];
export type TakeBack = components['schemas']['TakeBack'];
export type Tested = components['schemas']['Tested'];
export type ThrowView = components['schemas']['ThrowView'];
export type Timeline = components['schemas']['Timeline'];
export type Trial = components['schemas']['Trial'];
export type Tried = components['schemas']['Tried'];
export type TurnView = components['schemas']['TurnView'];
export type Turning = components['schemas']['Turning'];
export type Undo = components['schemas']['Undo'];
export type Unread = components['schemas']['Unread'];
export type Up = components['schemas']['Up'];
export type ValidationError = components['schemas']['ValidationError'];
export type Version = components['schemas']['Version'];
export type Waiting = components['schemas']['Waiting'];
export type WholeTurn = components['schemas']['WholeTurn'];
export type Written = components['schemas']['Written'];
export type Zone = components['schemas']['Zone'];
export type Zones = components['schemas']['Zones'];
export type RulesRefereeDoubtsChoiceInput = components['schemas']['rules__referee__doubts__Choice-Input'];
export type ServerSiteApiCamerasSwitch = components['schemas']['server__site__api__cameras__Switch'];
export type ServerSiteApiDatasetsSwitch = components['schemas']['server__site__api__datasets__Switch'];
export type ServerSiteApiTeachingChoice = components['schemas']['server__site__api__teaching__Choice'];
export type OutlineView = components['schemas']['OutlineView'];
export type $defs = Record<string, never>;
export type operations = Record<string, never>;
